#include "rating/run/growth.h"

#include "base/text.h"
#include "rating/run/item_lookup.h"

// Finds the stored positions in the larger selection, where the new ones stand between them.
typedef struct {
    const RatingPlan *plan;
    guint players, stored_epochs;
    ItemLookup *lookup; // the plan's positions
    GHashTable *places; // by stored place: the new one, from 1
    RecordFunc on_record;
    void *data;
} Mover;

static bool move_result(void *record, void *data, GError **error) {
    const Mover *mover = data;
    g_autoptr(Result) result = record;
    result_locate(result, mover->players, mover->stored_epochs);
    if (result->epoch >= mover->plan->epochs)
        return refuse(error, ERROR_INPUT,
                      "cannot resume with --epochs %u, since epoch %u has answers",
                      mover->plan->epochs, result->epoch + 1);
    gpointer key = GUINT_TO_POINTER(result->place);
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(mover->places, key));
    // A position without an id of its own is named after its file, which may have been renamed. So
    // the id only chooses among equal questions.
    place = place ? place
                  : (guint)(item_lookup_take(mover->lookup, &result->item, result->item.id) + 1);
    if (!place) {
        g_autofree char *id = text_excerpt(result->item.id, 120);
        return refuse(error, ERROR_INPUT,
                      "cannot resume without '%s', which has an answer; give the run's first "
                      "--filter and --maxpoint, and a --limit that is no smaller",
                      id);
    }
    g_hash_table_insert(mover->places, key, GUINT_TO_POINTER(place));
    place--;
    result->item.theme = suite_item(mover->plan->suite, place)->theme;
    result->record.task = (place * mover->plan->epochs + result->epoch) * mover->players +
                          result->record.task % mover->players;
    return mover->on_record(g_steal_pointer(&result), mover->data, error);
}

static bool check_growable(const RunHeader *stored, const RatingPlan *plan, GError **error) {
    if (plan->early_stop)
        return refuse(error, ERROR_INPUT,
                      "a run with --early-stop cannot grow, since its test relies on the order of "
                      "its positions; start a new run");
    return !stored->shard.count || rating_positions_of(stored) == plan->suite->items->len ||
           refuse(error, ERROR_INPUT,
                  "a shard cannot take more positions, which would be dealt out anew; merge the "
                  "shards, and resume the merged file");
}

static bool each_moved(RunReader *reader, const void *context, RecordFunc on_record, void *data,
                       GError **error) {
    const RatingPlan *plan = context;
    const RunHeader *header = run_reader_header(reader);
    if (!check_growable(header, plan, error))
        return false;
    GPtrArray *items = g_ptr_array_new();
    for (guint place = 0; place < plan->suite->items->len; place++)
        g_ptr_array_add(items, suite_item(plan->suite, place));
    g_autoptr(ItemLookup) lookup = item_lookup_new(items);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    RatingPlan stored = rating_plan_of(header);
    g_autoptr(Suite) stored_suite = stored.suite;
    RecordFormat format = result_format(stored_suite);
    Mover mover = {plan, header->players->len, stored.epochs, lookup, places, on_record, data};
    return run_reader_each(reader, &format, move_result, &mover, error);
}

static bool extends(const RunHeader *header, const RunHeader *stored) {
    return (rating_positions_of(header) != rating_positions_of(stored) ||
            rating_epochs_of(header) != rating_epochs_of(stored)) &&
           rating_plans_agree_but_for_size(header, stored);
}

Growth rating_growth(const RatingPlan *plan) {
    return (Growth){extends, each_moved, plan};
}

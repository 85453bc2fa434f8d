// The suite that `mine` found, and its evaluations.
#include "cli/mine_output.h"

#include "os/output.h"
#include "report/analysis_csv.h"
#include "suite/epd_writer.h"
#include "suite/points.h"
#include "suite/theme_names.h"

enum { MAX_POINTS = 100 };

typedef struct {
    const Ledger *ledger;
    const char *name, *engine;
    GHashTable *old_ids; // of the refilled suite: an id never comes to mean another position
} Writing;

static char *next_id(const Writing *writing, int theme, guint *number) {
    for (;;) {
        char *id = g_strdup_printf("%s(v%d.1) %s.%03u", writing->name, theme,
                                   theme_sts_title(theme), ++*number);
        if (!g_hash_table_contains(writing->old_ids, id))
            return id;
        g_free(id);
    }
}

static bool write_suite(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const Writing *writing = data;
    for (int theme = 1; theme <= STS_THEME_COUNT; theme++) {
        const GPtrArray *kept = writing->ledger->shelves[theme].kept;
        for (guint i = 0, number = 0; i < kept->len; i++) {
            const Find *find = g_ptr_array_index(kept, i);
            g_autofree char *id = find->id ? g_strdup(find->id) : next_id(writing, theme, &number);
            SuiteItem item = {.id = id, .position = find->position};
            item.table =
                points_from_lines(answer_line(find->analysis, 0), answer_line_count(find->analysis),
                                  MAX_POINTS, ROUNDING_NEAREST);
            epd_write_item(stream, &item, writing->engine);
            g_free(item.table.entries);
        }
    }
    return true;
}

static bool write_evaluations(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const Writing *writing = data;
    analysis_csv_header(stream);
    for (int theme = 1; theme <= STS_THEME_COUNT; theme++) {
        const GPtrArray *kept = writing->ledger->shelves[theme].kept;
        for (guint i = 0; i < kept->len; i++) {
            const Find *find = g_ptr_array_index(kept, i);
            analysis_csv_rows(stream, &find->position, answer_line(find->analysis, 0),
                              answer_line_count(find->analysis), writing->engine);
        }
    }
    return true;
}

bool mine_output_files(const Mined *mined, const MineSettings *settings, const json_t *options,
                       GError **error) {
    guint kept = ledger_kept(mined->ledger);
    if (kept == 0)
        return refuse(error, ERROR_INPUT, "no position of the %u games qualifies: give more games",
                      mined->games);
    if (kept < ledger_quota(mined->ledger))
        g_warning("the games ran out with %u of %u positions found", kept,
                  ledger_quota(mined->ledger));
    g_autoptr(GHashTable) old_ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; settings->refilled && i < settings->refilled->items->len; i++)
        g_hash_table_add(old_ids, suite_item(settings->refilled, i)->id);
    const PlayerSpec *analyst = g_ptr_array_index(settings->players, 0);
    Writing writing = {mined->ledger, field_text(options, "suite-name", "Mined"), analyst->name,
                       old_ids};
    const char *csv = field_text(options, "csv", NULL);
    return output_write(field_text(options, "output", NULL), write_suite, &writing, error) &&
           (!csv || output_write(csv, write_evaluations, &writing, error));
}

#include "rating/questions.h"

#include "base/pattern.h"
#include "base/seed.h"

// Whether the id could also be that of another position's later epoch or move.
static bool looks_derived(const char *id, GHashTable *ids) {
    static Pattern suffixed = {"\\A(.+?)(?:#\\d+/\\d+|[#/]\\d+)\\z"};
    g_auto(GStrv) groups = strpbrk(id, "#/") ? pattern_groups(&suffixed, id) : NULL;
    return groups && g_hash_table_contains(ids, groups[1]);
}

static void find_unclear_ids(const Suite *suite, GHashTable *unclear) {
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < suite->items->len; i++)
        if (!g_hash_table_add(ids, suite_item(suite, i)->id))
            g_hash_table_add(unclear, suite_item(suite, i)->id);
    for (guint i = 0; i < suite->items->len; i++)
        if (looks_derived(suite_item(suite, i)->id, ids))
            g_hash_table_add(unclear, suite_item(suite, i)->id);
}

Questions *questions_new(const RatingPlan *plan, const GPtrArray *players) {
    Questions questions = {plan, players, g_hash_table_new(g_str_hash, g_str_equal)};
    bool needs_ids = false;
    for (guint i = 0; i < players->len; i++)
        needs_ids |= player_spec_at(players, i)->info.kind == PLAYER_LLM;
    if (needs_ids)
        find_unclear_ids(plan->suite, questions.unclear_ids);
    return g_memdup2(&questions, sizeof questions);
}

void questions_free(Questions *questions) {
    if (questions)
        g_hash_table_unref(questions->unclear_ids);
    g_free(questions);
}

guint questions_count(const Questions *questions) {
    const RatingPlan *plan = questions->plan;
    guint64 count = (guint64)plan->suite->items->len * plan->epochs * questions->players->len;
    return (guint)MIN(count, G_MAXUINT);
}

static char *first_id(const Questions *questions, const Question *question) {
    g_autofree char *valid = g_utf8_make_valid(question->item->id, -1);
    GString *id = g_string_new(valid);
    if (g_hash_table_contains(questions->unclear_ids, question->item->id))
        g_string_append_printf(id, "@%u", question->item->number);
    if (question->epoch)
        g_string_append_printf(id, "#%u", question->epoch + 1);
    return g_string_free(id, FALSE);
}

Question *question_new(const Questions *questions, guint task) {
    const RatingPlan *plan = questions->plan;
    guint players = questions->players->len;
    guint place = task / players / plan->epochs;
    const SuiteItem *item = suite_item(plan->suite, place);
    Question question = {item, place, task % players, task / players % plan->epochs,
                         game_new(&item->position)};
    question.id = first_id(questions, &question);
    question.first_id_length = strlen(question.id);
    guint64 seed = seed_derive_text(plan->seed, item->id);
    if (question.epoch)
        seed = seed_derive(seed_derive_text(seed, "epoch"), question.epoch);
    question.request =
        (Request){.game = question.game,
                  .id = question.id,
                  .limit = player_spec_at(questions->players, question.player)->limit,
                  .new_game = true,
                  .seed = seed};
    return g_memdup2(&question, sizeof question);
}

void question_free(Question *question) {
    if (!question)
        return;
    game_free(question->game);
    g_free(question->id);
    g_free(question);
}

bool question_advance(Question *question) {
    guint ply = game_plies(question->game);
    if (ply + 2 >= question->item->solution_length)
        return false;
    game_push(question->game, question->item->solution[ply]);
    game_push(question->game, question->item->solution[ply + 1]);
    g_autofree char *earlier = question->id;
    question->id = g_strdup_printf("%.*s/%u", (int)question->first_id_length, earlier, ply / 2 + 2);
    question->request.id = question->id;
    question->request.new_game = false;
    return true;
}

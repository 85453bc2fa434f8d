#include "rating/run/questions.h"

#include "base/pattern.h"
#include "base/seed.h"
#include "chess/fen.h"
#include "player/replies/replies.h"

#define NO_NAME "position"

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

static const char *name_of(const SuiteItem *item) {
    return item->is_unnamed ? NO_NAME : item->id;
}

// Files of replies hold these ids, so the hash must never change.
static char *tied_id(const char *name, const SuiteItem *item, guint salt) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    guint64 hash = seed_derive_text(salt, fen_format_short(&item->position).text);
    return g_strdup_printf("%s@%012" G_GINT64_MODIFIER "x", valid, hash >> 16);
}

// Takes over `key`, and returns how often it has been counted.
static guint tally(GHashTable *counts, char *key) {
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + 1;
    g_hash_table_insert(counts, key, GUINT_TO_POINTER(count));
    return count;
}

static guint hash_of_solution(const SuiteItem *item) {
    guint64 hash = seed_derive((guint64)item->mate, (guint64)item->table.unlisted_points);
    for (guint i = 0; i < item->table.count; i++)
        hash = seed_derive(hash + item->table.entries[i].move, item->table.entries[i].points);
    for (guint i = 0; i < item->solution_length; i++)
        hash = seed_derive(hash, item->solution[i]);
    return (guint)hash;
}

// Lines with one name and board are told apart by their solutions. Only those that agree in that
// too are numbered, and no score depends on which of them is which.
static void salt_twins(const Suite *suite, GHashTable *salts) {
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < suite->items->len; i++)
        tally(counts, tied_id(name_of(suite_item(suite, i)), suite_item(suite, i), 0));
    for (guint i = 0; i < suite->items->len; i++) {
        const SuiteItem *item = suite_item(suite, i);
        g_autofree char *id = tied_id(name_of(item), item, 0);
        if (GPOINTER_TO_UINT(g_hash_table_lookup(counts, id)) == 1)
            continue;
        guint salt = hash_of_solution(item);
        salt += tally(counts, tied_id(name_of(item), item, salt));
        g_hash_table_insert(salts, GUINT_TO_POINTER(item->number), GUINT_TO_POINTER(salt));
    }
}

static bool check_histories(const Suite *suite, const LlmSettings *settings, GError **error) {
    for (guint i = 0; llm_needs_history(settings) && i < suite->items->len; i++)
        if (!suite_item(suite, i)->history)
            return refuse(error, ERROR_INPUT,
                          "--position-as %s needs the moves that led to each position, and %s has "
                          "none for '%s'. Leave the option out, or use a suite such as all-moves",
                          settings->position_as, suite->name, suite_item(suite, i)->id);
    return true;
}

Questions *questions_new(const RatingPlan *plan, const GPtrArray *players, GError **error) {
    for (guint i = 0; i < players->len; i++)
        if (!check_histories(plan->suite, &player_spec_at(players, i)->info.settings.llm, error))
            return NULL;
    Questions questions = {plan, players, g_hash_table_new(g_str_hash, g_str_equal),
                           g_hash_table_new(NULL, NULL)};
    bool needs_ids = false;
    for (guint i = 0; i < players->len; i++)
        needs_ids |= player_spec_at(players, i)->info.kind == PLAYER_LLM;
    if (needs_ids) {
        find_unclear_ids(plan->suite, questions.unclear_ids);
        salt_twins(plan->suite, questions.salts);
    }
    return g_memdup2(&questions, sizeof questions);
}

void questions_free(Questions *questions) {
    if (!questions)
        return;
    g_hash_table_unref(questions->unclear_ids);
    g_hash_table_unref(questions->salts);
    g_free(questions);
}

guint questions_count(const Questions *questions) {
    const RatingPlan *plan = questions->plan;
    guint64 count = (guint64)plan->suite->items->len * plan->epochs * questions->players->len;
    return (guint)MIN(count, G_MAXUINT);
}

// With a NULL `name`, it is not tied to the board.
static char *request_id(const Question *question, const char *name) {
    const SuiteItem *item = question->item;
    gpointer salt = g_hash_table_lookup(question->questions->salts, GUINT_TO_POINTER(item->number));
    g_autofree char *first =
        name ? tied_id(name, item, GPOINTER_TO_UINT(salt)) : g_utf8_make_valid(item->id, -1);
    GString *id = g_string_new(first);
    if (question->epoch)
        g_string_append_printf(id, "#%u", question->epoch + 1);
    if (item->solution_length && game_plies(question->game))
        g_string_append_printf(id, "/%u", game_plies(question->game) / 2 + 1);
    return g_string_free(id, FALSE);
}

char *question_plain_id(const Question *question) {
    const SuiteItem *item = question->item;
    return item->is_unnamed || g_hash_table_contains(question->questions->unclear_ids, item->id)
               ? NULL
               : request_id(question, NULL);
}

// A file of replies may use the suite's own ids. And the positions of a stored baseline do not tell
// whether their ids are the suite's own.
static char *choose_id(const Question *question) {
    const PlayerSpec *spec = player_spec_at(question->questions->players, question->player);
    if (spec->info.kind != PLAYER_LLM)
        return NULL;
    g_autofree char *id = request_id(question, name_of(question->item));
    if (!player_is_replies(&spec->info) || replies_have(spec, id))
        return g_steal_pointer(&id);
    g_autofree char *unnamed = request_id(question, NO_NAME);
    if (replies_have(spec, unnamed))
        return g_steal_pointer(&unnamed);
    char *plain = question_plain_id(question);
    return plain ? plain : g_steal_pointer(&id);
}

Question *question_new(const Questions *questions, guint task) {
    const RatingPlan *plan = questions->plan;
    guint players = questions->players->len;
    guint place = task / players / plan->epochs;
    const SuiteItem *item = suite_item(plan->suite, place);
    const PlayerSpec *spec = player_spec_at(questions->players, task % players);
    Question question = {questions,
                         item,
                         place,
                         task % players,
                         task / players % plan->epochs,
                         spec->info.kind == PLAYER_LLM ? suite_item_game(item)
                                                       : game_new(&item->position)};
    question.id = choose_id(&question);
    guint64 seed = seed_derive_text(plan->seed, item->id);
    if (question.epoch)
        seed = seed_derive(seed_derive_text(seed, "epoch"), question.epoch);
    question.request = (Request){.game = question.game,
                                 .id = question.id,
                                 .limit = spec->limit,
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
    g_free(question->id);
    question->id = choose_id(question);
    question->request.id = question->id;
    question->request.new_game = false;
    return true;
}

#include "report/leaderboard.h"

#include "report/rating.h"

json_t *leaderboard_new(void) {
    return json_pack("{s[]}", "boards");
}

static json_t *board_new(const Summary *summary, json_t *entry) {
    json_t *themes = json_array();
    for (guint i = 0; i < summary->themes->len; i++) {
        const Tally *theme = &g_array_index(summary->themes, Tally, i);
        json_array_append_new(themes, json_pack("{so,so}", "id", value_text(theme->id), "title",
                                                value_text(theme->title)));
    }
    int scale = 0;
    for (guint i = 0; i < summary->results->len; i++)
        scale = MAX(scale, summary_result(summary, i)->item.max_points);
    return json_pack("{sO,si,so,s[],s[]}", "suite", json_object_get(entry, "suite"), "scale", scale,
                     "themes", themes, "notes", "entries");
}

static bool same_member(const json_t *first, const json_t *second, const char *key) {
    return json_equal(json_object_get(first, key), json_object_get(second, key));
}

static bool same_suite(const json_t *first, const json_t *second) {
    return same_member(json_object_get(first, "suite"), json_object_get(second, "suite"), "digest");
}

static json_t *find_or_add(json_t *boards, json_t *wanted) {
    for (size_t i = 0; i < json_array_size(boards); i++) {
        json_t *board = json_array_get(boards, i);
        if (same_suite(board, wanted) && same_member(board, wanted, "scale") &&
            same_member(board, wanted, "themes"))
            return board;
    }
    json_array_append(boards, wanted);
    return wanted;
}

// Tells whether two runs had the same positions, in whatever order.
static guint32 sample_of(const Summary *summary) {
    guint32 sum = 0;
    for (guint i = 0; i < summary->results->len; i++)
        sum += position_hash(&summary_result(summary, i)->item.position);
    return sum;
}

void leaderboard_add(json_t *leaderboard, const Summary *summary, const char *run_path) {
    json_t *entry = rating_to_json(summary);
    field_set_text(entry, "run_file", run_path);
    field_set_int(entry, "sample", sample_of(summary));
    g_autoptr(json_t) own_board = board_new(summary, entry);
    json_t *board = find_or_add(json_object_get(leaderboard, "boards"), own_board);
    json_array_append_new(json_object_get(board, "entries"), entry);
}

static double percent_of(const json_t *entry) {
    return field_real(entry, "percent", 0);
}

static int by_falling_score(gconstpointer first, gconstpointer second) {
    double a = percent_of(*(json_t *const *)first), b = percent_of(*(json_t *const *)second);
    return (a < b) - (a > b);
}

static void rank_entries(json_t *board) {
    json_t *entries = json_object_get(board, "entries"), *ranked = json_array();
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(entries); i++)
        g_ptr_array_add(order, json_array_get(entries, i));
    g_ptr_array_sort(order, by_falling_score);
    for (guint i = 0, rank = 1; i < order->len; i++) {
        if (i > 0 && percent_of(order->pdata[i]) < percent_of(order->pdata[i - 1]))
            rank = i + 1;
        field_set_int(order->pdata[i], "rank", rank);
        json_array_append(ranked, order->pdata[i]);
    }
    field_set(board, "entries", ranked);
}

static void add_notes(json_t *board) {
    json_t *entries = json_object_get(board, "entries"), *notes = json_object_get(board, "notes");
    gint64 first_sample = field_int(json_array_get(entries, 0), "sample", 0);
    bool samples_differ = false, has_model = false, has_extrapolated = false;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i), *rating = json_object_get(entry, "rating");
        samples_differ |= field_int(entry, "sample", 0) != first_sample;
        has_model |= json_is_object(json_object_get(entry, "llm")) &&
                     json_is_number(json_object_get(rating, "elo"));
        has_extrapolated |= field_flag(rating, "extrapolated");
        json_object_del(entry, "sample");
    }
    if (samples_differ)
        json_array_append_new(notes, json_string("The runs had different samples of the suite; "
                                                 "mind the intervals."));
    if (has_model)
        json_array_append_new(notes, json_string("A language model's Elo is read from a curve "
                                                 "that was fitted on engines."));
    if (has_extrapolated)
        json_array_append_new(notes, json_string("An Elo marked * is extrapolated beyond the "
                                                 "players of the calibration."));
}

static void note_separation(json_t *board, const json_t *boards) {
    size_t alike = 0;
    for (size_t i = 0; i < json_array_size(boards); i++)
        alike += same_suite(board, json_array_get(boards, i));
    if (alike > 1)
        json_array_append_new(json_object_get(board, "notes"),
                              json_sprintf("These runs cover %zu of the themes at %d points a "
                                           "position; the suite's other runs are ranked apart.",
                                           json_array_size(json_object_get(board, "themes")),
                                           (int)field_int(board, "scale", 0)));
}

void leaderboard_finish(json_t *leaderboard) {
    const json_t *boards = json_object_get(leaderboard, "boards");
    for (size_t i = 0; i < json_array_size(boards); i++) {
        rank_entries(json_array_get(boards, i));
        add_notes(json_array_get(boards, i));
        note_separation(json_array_get(boards, i), boards);
    }
}

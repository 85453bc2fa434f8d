#include "render/rating/loss.h"

#include "base/text.h"
#include "chess/notation.h"
#include "render/common/interval.h"
#include "render/common/position_json.h"

enum { WORST_LISTED = 3, NAME_LENGTH = 40 };

static Interval rate_of(const Share *share) {
    return interval_in_percent(share_interval(share));
}

static void print_rate(FILE *stream, const char *title, const Share *share) {
    Interval rate = rate_of(share);
    fprintf(stream, "%s: %.1f%% (95%% interval %.1f to %.1f)\n", title, rate.value, rate.low,
            rate.high);
}

void loss_print_rates(FILE *stream, const Score *score) {
    print_rate(stream, "Blunders", &score->blunders);
    if (score->illegal.count)
        print_rate(stream, "Illegal first tries", &score->illegal);
}

static int by_falling_count(gconstpointer first, gconstpointer second, gpointer data) {
    const guint *counts = data;
    return (int)counts[*(const BlunderKind *)second] - (int)counts[*(const BlunderKind *)first];
}

// "a piece left hanging (12), a mate missed (3), other (5)"; newly allocated.
static char *kinds_text(const Blunders *blunders) {
    BlunderKind kinds[BLUNDER_KINDS];
    for (BlunderKind kind = 0; kind < BLUNDER_KINDS; kind++)
        kinds[kind] = kind;
    g_qsort_with_data(kinds, BLUNDER_OTHER, sizeof *kinds, by_falling_count,
                      (gpointer)blunders->counts);
    GString *text = g_string_new(NULL);
    for (int i = 0; i < BLUNDER_KINDS; i++)
        if (blunders->counts[kinds[i]])
            g_string_append_printf(text, "%s%s (%u)", text->len ? ", " : "",
                                   blunder_title(kinds[i]), blunders->counts[kinds[i]]);
    return g_string_free(text, FALSE);
}

static MoveText refutation_san(const Result *blunder) {
    Position after = position_after(&blunder->item.position, blunder->answer->move);
    Move reply = blunder_refutation(blunder);
    return reply ? move_san(&after, reply) : (MoveText){"-"};
}

static void print_worst(FILE *stream, const Result *const *worst) {
    g_autoptr(Grid) grid = grid_new(
        (const char *[]){"Worst blunders", "Played", " Loss", "Refutation", "Best", "Kind", NULL});
    for (int i = 0; i < WORST_LISTED && worst[i]; i++) {
        const SuiteItem *item = &worst[i]->item;
        g_autofree char *id = text_excerpt(item->id, NAME_LENGTH);
        grid_cell(grid, "%s", id);
        grid_cell(grid, "%s", move_san(&item->position, worst[i]->answer->move).text);
        grid_cell(grid, "%.1f%%", result_loss_percent(worst[i]));
        grid_cell(grid, "%s", refutation_san(worst[i]).text);
        grid_cell(grid, "%s", move_san(&item->position, point_table_best(&item->table)).text);
        grid_cell(grid, "%s", blunder_title(blunder_kind(worst[i])));
    }
    grid_print_apart(stream, grid, false);
}

// A theme with fewer positions than an Elo takes would show only noise.
static void print_themes(FILE *stream, const GArray *themes) {
    g_autoptr(Grid) grid = grid_new(
        (const char *[]){"Theme", " Positions", " Loss", " 95% interval", " Blunders", NULL});
    guint rows = 0;
    for (guint i = 0; i < themes->len; i++) {
        const Score *score = &group_at(themes, i)->score;
        if (score->positions < ELO_LEAST_POSITIONS)
            continue;
        g_autofree char *title = text_excerpt(group_at(themes, i)->theme.title, NAME_LENGTH);
        grid_cell(grid, "%s", title);
        grid_cell(grid, "%u", score->positions);
        grid_percent(grid, score->headline);
        grid_cell(grid, "%.1f%%", rate_of(&score->blunders).value);
        rows++;
    }
    if (rows < 2)
        return;
    grid_print_apart(stream, grid, false);
}

void loss_print_details(FILE *stream, const Summary *summary) {
    g_autofree char *kinds = kinds_text(&summary->blunders);
    if (*kinds)
        fprintf(stream, "\nKinds of blunder: %s\n", kinds);
    if (summary->blunders.worst[0])
        print_worst(stream, summary->blunders.worst);
    print_themes(stream, summary->themes);
}

static json_t *mean_json(const Score *score, Interval percent) {
    return score->has_values ? interval_json(json_object(), "mean", percent, value_real)
                             : json_null();
}

void loss_add_figures(json_t *json, const Score *score) {
    field_set(json, "loss", mean_json(score, score->headline));
    field_set(json, "blunders", mean_json(score, rate_of(&score->blunders)));
    field_set(json, "illegal_first_tries",
              score->illegal.count ? mean_json(score, rate_of(&score->illegal)) : json_null());
}

static json_t *blunder_json(const Suite *suite, const Result *blunder) {
    json_t *json = question_to_json(suite, &blunder->item);
    Move reply = blunder_refutation(blunder);
    field_set(json, "reply", reply_to_json(blunder));
    json_object_del(json_object_get(json, "reply"), "transcript");
    field_set(json, "refutation",
              reply ? json_pack("{ss,ss}", "move", move_coordinates(reply).text, "san",
                                refutation_san(blunder).text)
                    : json_null());
    return json;
}

void loss_add_blunders(json_t *json, const Summary *summary) {
    bool has_values = summary->score.has_values;
    json_t *kinds = has_values ? json_array() : json_null(),
           *worst = has_values ? json_array() : json_null();
    for (BlunderKind kind = 0; has_values && kind < BLUNDER_KINDS; kind++)
        json_array_append_new(kinds, json_pack("{ss,ss,si}", "id", blunder_id(kind), "title",
                                               blunder_title(kind), "count",
                                               summary->blunders.counts[kind]));
    for (const Result *const *blunder = summary->blunders.worst; has_values && *blunder; blunder++)
        json_array_append_new(worst, blunder_json(summary->run->plan.suite, *blunder));
    field_set(json, "blunder_kinds", kinds);
    field_set(json, "worst_blunders", worst);
}

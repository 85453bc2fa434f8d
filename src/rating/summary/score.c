#include "rating/summary/score.h"

#include "chess/moves.h"
#include "rating/run/answers.h"
#include "stats/classic.h"

#include <math.h>

enum { BAND_WIDTH = 400 };

static void add_losses(Score *score, const Answers *answers) {
    double lost = 0, blunders = 0, illegal = 0;
    for (guint i = 0; i < answers->count; i++) {
        lost += result_lost(answers->results[i]);
        blunders += result_is_blunder(answers->results[i]);
        const Answer *answer = answers->results[i]->answer;
        bool is_unfinished = answer->outcome == OUTCOME_NO_ANSWER &&
                             (answer->effort.cut_off || answer->effort.filtered);
        score->unfinished += is_unfinished;
        illegal += !answer->move && !is_unfinished;
    }
    share_add(&score->lost, lost, (double)answers->count * VALUE_MAX);
    share_add(&score->blunders, blunders, answers->count);
    share_add(&score->illegal, illegal, answers->count);
}

Score score_of(const GPtrArray *results, bool has_values) {
    Score score = {.answers = results->len, .has_values = has_values};
    for (Answers answers = {0}; answers_next(results, &answers); score.positions++) {
        score.best += answers_best(&answers);
        score.scale = MAX(score.scale, answers_item(&answers)->max_points);
        share_add(&score.points, answers_points(&answers),
                  (double)answers.count * answers_item(&answers)->max_points);
        add_losses(&score, &answers);
    }
    Share classic = {0};
    for (guint i = 0; i < results->len; i++)
        if (result_at(results, i)->classic_points >= 0)
            share_add(&classic, result_at(results, i)->classic_points, CLASSIC_MAX_POINTS);
    score.percent = interval_in_percent(share_interval(&score.points));
    score.percent.value =
        100 * score.points.earned / score.points.possible; // exact, for --fail-under
    score.headline = interval_in_percent(share_skewed_interval(&score.lost));
    score.headline.value = 100 * score.lost.earned / score.lost.possible;
    if (!score.has_values)
        score.headline = score.percent;
    score.standard_error = 100 * share_standard_error(&score.points);
    score.classic_share = classic.count == results->len ? share_value(&classic) : NAN;
    score.classic_rating = classic_rating(100 * score.classic_share);
    return score;
}

Interval score_level(const Score *score) {
    if (!score->has_values)
        return share_interval(&score->points);
    Interval loss = share_skewed_interval(&score->lost);
    return (Interval){1 - loss.value, 1 - loss.high, 1 - loss.low};
}

double score_headline_at(const Score *score, double percent) {
    return score->has_values ? fmax(0, score->headline.value + (score->percent.value - percent))
                             : percent;
}

typedef struct {
    Theme theme;
    GPtrArray *results; // borrowed
    bool has_values;
} Group;

static int by_text(gconstpointer first, gconstpointer second, G_GNUC_UNUSED gpointer data) {
    return strcmp(first, second);
}

// Groups are gathered in a tree, keyed by a text that sorts them.
static GTree *groups_new(void) {
    return g_tree_new_full(by_text, NULL, g_free, g_free);
}

static Group *group_add(GTree *groups, const char *key, const Theme *label, const Result *result) {
    Group *group = g_tree_lookup(groups, key);
    if (!group) {
        group = g_new(Group, 1);
        *group = (Group){{g_strdup(label->id), g_strdup(label->title), label->number},
                         g_ptr_array_new()};
        g_tree_insert(groups, g_strdup(key), group);
    }
    g_ptr_array_add(group->results, (gpointer)result);
    return group;
}

static gboolean score_group(G_GNUC_UNUSED gpointer key, gpointer value, gpointer scores) {
    Group *group = value;
    g_array_append_vals(
        scores, &(GroupScore){group->theme, score_of(group->results, group->has_values)}, 1);
    g_ptr_array_unref(group->results);
    return FALSE;
}

static void group_score_clear(gpointer group) {
    g_free(((GroupScore *)group)->theme.id);
    g_free(((GroupScore *)group)->theme.title);
}

// Frees `groups`.
static GArray *scores_of(GTree *groups) {
    GArray *scores = g_array_new(FALSE, FALSE, sizeof(GroupScore));
    g_array_set_clear_func(scores, group_score_clear);
    g_tree_foreach(groups, score_group, scores);
    g_tree_unref(groups);
    return scores;
}

GArray *scores_by_theme(const GPtrArray *results, const Suite *suite) {
    GTree *groups = groups_new();
    for (guint i = 0; i < results->len; i++) {
        const Result *result = result_at(results, i);
        char key[16];
        g_snprintf(key, sizeof key, "%010u", result->item.theme);
        group_add(groups, key, suite_theme(suite, &result->item), result)->has_values =
            suite->has_values;
    }
    return scores_of(groups);
}

GArray *scores_by_tag(const GPtrArray *results) {
    GTree *groups = groups_new();
    for (guint i = 0; i < results->len; i++) {
        const Result *result = result_at(results, i);
        g_auto(GStrv) tags = result->item.tags && result->item.solution_length
                                 ? g_strsplit(result->item.tags, " ", -1)
                                 : NULL;
        for (char **tag = tags; tag && *tag; tag++)
            if (**tag)
                group_add(groups, *tag, &(Theme){*tag, *tag}, result);
    }
    return scores_of(groups);
}

GArray *scores_by_rating(const GPtrArray *results) {
    GTree *groups = groups_new();
    for (guint i = 0; i < results->len; i++) {
        const Result *result = result_at(results, i);
        if (result->item.rating <= 0 || !result->item.solution_length)
            continue;
        int low = result->item.rating / BAND_WIDTH * BAND_WIDTH;
        g_autofree char *key = g_strdup_printf("%09d", low);
        g_autofree char *band = g_strdup_printf("%d-%d", low, low + BAND_WIDTH - 1);
        group_add(groups, key, &(Theme){band, band}, result);
    }
    return scores_of(groups);
}

Interval score_as_puzzle_rating(const GPtrArray *results, guint *count) {
    g_autoptr(GArray) puzzles = g_array_new(FALSE, FALSE, sizeof(PuzzleResult));
    for (Answers answers = {0}; answers_next(results, &answers);) {
        const SuiteItem *item = answers_item(&answers);
        PuzzleResult puzzle = {item->rating, (double)answers_best(&answers) / answers.count};
        if (item->rating > 0 && item->solution_length)
            g_array_append_val(puzzles, puzzle);
    }
    *count = puzzles->len;
    return puzzle_rating_of(puzzles);
}

static bool mates(const Position *position, Move move) {
    Position after = position_after(position, move);
    return position_is_mate(&after);
}

static double chance_of_solving(const SuiteItem *item) {
    Position position = item->position;
    double solved = 0, still_right = 1;
    for (guint ply = 0; ply < item->solution_length; ply++) {
        MoveList legal;
        moves_generate(&position, &legal);
        if (ply % 2 == 0) {
            still_right /= legal.count;
            for (int i = 0; i < legal.count; i++)
                if (legal.moves[i] != item->solution[ply] && mates(&position, legal.moves[i]))
                    solved += still_right;
        }
        position = position_after(&position, item->solution[ply]);
    }
    return solved + still_right;
}

static double random_mover_points(const SuiteItem *item) {
    if (item->solution_length > 0)
        return item->max_points * chance_of_solving(item);
    int legal = moves_count(&item->position);
    double sum = (double)item->table.unlisted_points * (legal - (int)item->table.count);
    for (guint i = 0; i < item->table.count; i++)
        sum += item->table.entries[i].points;
    return sum / MAX(legal, 1);
}

double score_of_random_mover(const GPtrArray *results) {
    Share share = {0};
    for (guint i = 0; i < results->len; i++)
        share_add(&share, random_mover_points(&result_at(results, i)->item),
                  result_at(results, i)->item.max_points);
    return 100 * share_value(&share);
}

// Adds up a summary's results: overall, by theme, by puzzle tag and by puzzle rating.
#include "report/summary.h"

#include "chess/moves.h"
#include "report/estimate.h"
#include "stats/classic.h"

#include <math.h>

enum { BAND_WIDTH = 400 };

bool result_is_best(const Result *result) {
    return result->answer->move && result->points >= point_table_top(&result->item.table);
}

void tally_add(Tally *tally, const Result *result) {
    tally->best += result_is_best(result);
    share_add(&tally->score, result->points, result->item.max_points);
    if (result->classic_points >= 0)
        share_add(&tally->classic, result->classic_points, CLASSIC_MAX_POINTS);
}

double tally_percent(const Tally *tally) {
    return 100 * tally->score.earned / tally->score.possible;
}

double tally_classic_rating(const Tally *tally) {
    return tally->classic.count == tally->score.count
               ? classic_rating(100 * share_value(&tally->classic))
               : NAN;
}

static bool mates(const Position *position, Move move) {
    Position after = position_after(position, move);
    return position_in_check(&after) && !moves_exist(&after);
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

static void tally_clear(gpointer data) {
    Tally *tally = data;
    g_free(tally->id);
    g_free(tally->title);
}

static int by_text(gconstpointer first, gconstpointer second, G_GNUC_UNUSED gpointer data) {
    return strcmp(first, second);
}

// Groups are gathered in a tree, keyed by a text that sorts them.
static GTree *groups_new(void) {
    return g_tree_new_full(by_text, NULL, g_free, g_free);
}

static void group_add(GTree *groups, const char *key, const Theme *label, const Result *result) {
    Tally *tally = g_tree_lookup(groups, key);
    if (!tally) {
        tally = g_new(Tally, 1);
        *tally = (Tally){g_strdup(label->id), g_strdup(label->title), label->number};
        g_tree_insert(groups, g_strdup(key), tally);
    }
    tally_add(tally, result);
}

static gboolean move_tally(G_GNUC_UNUSED gpointer key, gpointer tally, gpointer tallies) {
    g_array_append_vals(tallies, tally, 1);
    return FALSE;
}

static void groups_end(GTree *groups, GArray **tallies) {
    g_clear_pointer(tallies, g_array_unref);
    *tallies = g_array_new(FALSE, FALSE, sizeof(Tally));
    g_array_set_clear_func(*tallies, tally_clear);
    g_tree_foreach(groups, move_tally, *tallies);
    g_tree_unref(groups);
}

static void add_to_puzzle_groups(GTree *tags, GTree *bands, const Result *result) {
    g_auto(GStrv) words = g_strsplit(result->item.tags ? result->item.tags : "", " ", -1);
    for (char **word = words; *word; word++)
        if (**word)
            group_add(tags, *word, &(Theme){*word, *word}, result);
    if (result->item.rating <= 0)
        return;
    int low = result->item.rating / BAND_WIDTH * BAND_WIDTH;
    g_autofree char *key = g_strdup_printf("%09d", low);
    g_autofree char *band = g_strdup_printf("%d-%d", low, low + BAND_WIDTH - 1);
    group_add(bands, key, &(Theme){band, band}, result);
}

static void add_up_groups(Summary *summary) {
    GTree *themes = groups_new(), *tags = groups_new(), *bands = groups_new();
    for (guint i = 0; i < summary->results->len; i++) {
        const Result *result = summary_result(summary, i);
        char key[16];
        g_snprintf(key, sizeof key, "%010u", result->item.theme);
        group_add(themes, key, suite_theme(summary->suite, &result->item), result);
        if (result->item.solution_length > 0)
            add_to_puzzle_groups(tags, bands, result);
    }
    groups_end(themes, &summary->themes);
    groups_end(tags, &summary->tags);
    groups_end(bands, &summary->rating_bands);
}

static int by_task(gconstpointer first, gconstpointer second) {
    return (int)((const Result *)first)->task - (int)((const Result *)second)->task;
}

static int by_value(gconstpointer first, gconstpointer second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void add_up_times(Summary *summary) {
    guint count = summary->results->len;
    g_autofree double *times = g_new0(double, count + 1);
    summary->mean_ms = 0;
    for (guint i = 0; i < count; i++) {
        times[i] = (double)summary_result(summary, i)->answer->time_us / 1000;
        summary->mean_ms += times[i] / count;
    }
    qsort(times, count, sizeof *times, by_value);
    summary->median_ms = count ? (times[(count - 1) / 2] + times[count / 2]) / 2 : 0;
}

void summary_finish(Summary *summary) {
    g_array_sort(summary->results, by_task);
    summary->all = (Tally){0};
    summary->first_try = summary->random_mover = (Share){0};
    summary->effort = (Effort){0};
    summary->forced = 0;
    memset(summary->outcomes, 0, sizeof summary->outcomes);
    for (guint i = 0; i < summary->results->len; i++) {
        const Result *result = summary_result(summary, i);
        const Effort *effort = &result->answer->effort;
        int possible = result->item.max_points;
        tally_add(&summary->all, result);
        summary->outcomes[result->answer->outcome]++;
        share_add(&summary->first_try, effort->illegal_tries ? 0 : result->points, possible);
        share_add(&summary->random_mover, random_mover_points(&result->item), possible);
        effort_add(&summary->effort, effort);
        summary->forced += effort->forced;
    }
    add_up_groups(summary);
    add_up_times(summary);
    estimate_summary(summary);
}

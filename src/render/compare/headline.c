// The answer of a comparison in words.
#include "base/text.h"
#include "render/common/interval.h"
#include "render/compare/comparison.h"

#include <inttypes.h>

const char *comparison_verdict_word(const Comparison *comparison) {
    return comparison->is_identical && !comparison->verdict
               ? "identical"
               : paired_verdict_name(comparison->verdict);
}

static void add_verdict(GStrvBuilder *lines, const Comparison *comparison) {
    const char *word = comparison_verdict_word(comparison);
    bool by_loss = comparison->sides[0]->score.has_values;
    if (comparison->verdict && by_loss && !comparison->games.match)
        text_list_add(lines, "Verdict: %s. The second player has a %s loss than the first.", word,
                      comparison->verdict == PAIRED_BETTER ? "lower" : "higher");
    else if (comparison->verdict)
        text_list_add(
            lines,
            comparison->games.match
                ? "Verdict: %s. The second player is %s than the first, by games."
                : "Verdict: %s. The second player scores %s than the first on this suite.",
            word, word);
    else if (comparison->is_identical)
        text_list_add(lines,
                      "Verdict: identical. Both players gave the same answer in every position.");
    else if (comparison->games.match)
        text_list_add(lines, "Verdict: %s. The games do not tell them apart.", word);
    else if (comparison->difference.verdict)
        text_list_add(
            lines,
            "Verdict: %s. The %s differ, but by so little that games could go the other way.", word,
            by_loss ? "losses" : "scores");
    else
        text_list_add(
            lines, "Verdict: %s. This run could have seen a difference of %.1f percentage points.",
            word, comparison->detectable_percent);
}

static void add_games(GStrvBuilder *lines, const Comparison *comparison) {
    const Duel *games = &comparison->games;
    const Standing *second = &((const MatchPlayer *)games->match->players->pdata[0])->all;
    text_list_add(
        lines, "Elo: %+ld (95%% interval %s), from %u games: +%" PRIu64 " =%" PRIu64 " -%" PRIu64,
        lround(games->elo.value), elo_range(games->elo, true).text, games->match->games,
        second->wins, second->draws, second->losses);
    if (!games->is_finished)
        text_list_add(lines, "The games are not over; finish them with --resume.");
    else if (!games->verdict && !comparison->is_identical)
        text_list_add(lines,
                      "The test looked for a lead of %.0f Elo. For half of that, give four times "
                      "the --games.",
                      games->match->sprt->plan.elo1);
    const MatchFault *fault = games->match->faults;
    if (games->match->fault_count)
        text_list_add(lines, "Games lost by a fault: %u. In game %u it was the %s player's: %s",
                      games->match->fault_count, fault->game,
                      fault->player->index ? "first" : "second", fault->message);
}

static bool ignores_time(const Summary *side) {
    const PlayerSettings *settings = &side->run->player.settings;
    return (settings->nodes || settings->depth) && !settings->movetime;
}

static void add_search(GStrvBuilder *lines, const Comparison *comparison) {
    const SearchShift *shift = &comparison->search;
    const SearchChange *all = &shift->of[SHIFT_ALL];
    g_autofree char *speed =
        isfinite(all->speed_percent)
            ? g_strdup_printf("nodes a second %+ld%%, ", lround(all->speed_percent))
            : g_strdup("");
    if (isfinite(all->time_percent) && ignores_time(comparison->sides[0]) &&
        ignores_time(comparison->sides[1]))
        text_list_add(lines,
                      "That holds at this limit, which leaves out speed: %stime a move %+ld%%.",
                      speed, lround(all->time_percent));
    else if (*speed)
        text_list_add(lines, "Speed: nodes a second %+ld%%", lround(all->speed_percent));
    if (comparison->is_identical || !shift->kind)
        return;
    g_autofree char *probes =
        isnan(shift->evaluated_otherwise)
            ? g_strdup("")
            : g_strdup_printf("%.0f%% of the probes are evaluated differently, and ",
                              100 * shift->evaluated_otherwise);
    text_list_add(lines, "%s change looks like one of %s: %sthe depth moves by %+.2f.",
                  shift->kind == CHANGE_OF_SEARCH && !comparison->verdict ? "Any" : "The",
                  shift->kind == CHANGE_OF_SEARCH ? "search" : "evaluation", probes,
                  isnan(all->depth) ? 0 : all->depth);
}

static void add_points(GStrvBuilder *lines, const Comparison *comparison) {
    const Difference *points = &comparison->difference;
    g_autofree char *planned = comparison->planned > points->positions
                                   ? g_strdup_printf(" of %u", comparison->planned)
                                   : g_strdup("");
    text_list_add(lines, "Positions of %s: %u%s%s%s", comparison->sides[0]->run->plan.suite->name,
                  points->positions, planned, comparison->stopped_early ? " (stopped early)" : "",
                  comparison->is_complete ? "" : " (the run is incomplete)");
    text_list_add(lines, "Difference%s: %+.2f percentage points (95%% interval %+.2f to %+.2f)",
                  comparison->sides[0]->score.has_values ? " in loss" : "", points->headline.value,
                  points->headline.low, points->headline.high);
}

char **comparison_headline(const Comparison *comparison) {
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    add_verdict(lines, comparison);
    if (comparison->games.match)
        add_games(lines, comparison);
    add_search(lines, comparison);
    Diagnosed found = comparison_diagnosed(comparison);
    if (!comparison->sides[0]->score.has_values || comparison->search.is_of_engines ||
        comparison->diagnosis.findings)
        diagnosed_add_lines(lines, &found);
    add_points(lines, comparison);
    return g_strv_builder_end(lines);
}

#include "render/match/match.h"

#include "render/common/interval.h"
#include "render/match/ranking.h"

#include <inttypes.h>
#include <math.h>

static const char *plural(guint64 count, const char *one, const char *many) {
    return count == 1 ? one : many;
}

// A dash stands for a figure that does not exist.
static void print_figure(FILE *out, int width, int decimals, double figure, const char *unit) {
    if (isfinite(figure))
        fprintf(out, " %*.*f%s", width - (*unit != '\0'), decimals, figure, unit);
    else
        fprintf(out, " %*s", width, "-");
}

static void print_elo(FILE *out, const Pairing *pairing) {
    Interval difference = pairing->elo;
    fputs("  Elo      ", out);
    if (isfinite(difference.value))
        fprintf(out, "%+.2f, 95%% interval %+.2f to %+.2f", difference.value, difference.low,
                difference.high);
    else
        fprintf(out, "%s (95%% interval, no %s end)", elo_range(difference, true).text,
                difference.value > 0 ? "upper" : "lower");
    guint64 pairs = match_score_pairs(&pairing->score);
    if (pairs)
        fprintf(out, ", from %" PRIu64 " opening %s", pairs, plural(pairs, "pair", "pairs"));
    if (pairing->unpaired)
        fprintf(out, ", leaving out %" PRIu64 " unpaired %s", pairing->unpaired,
                plural(pairing->unpaired, "game", "games"));
    fputc('\n', out);
}

// The further figures that engine authors quote.
static void print_pair_figures(FILE *out, const Pairing *pairing) {
    Interval normalized = pairing->normalized_elo;
    if (isfinite(normalized.value))
        fprintf(out, "  nElo     %+.2f, 95%% interval %+.2f to %+.2f\n  LOS      %.2f%%\n",
                normalized.value, normalized.low, normalized.high, pairing->los);
    fprintf(out, "  Draws    %.2f%% of the games", standing_draw_percent(&pairing->sides[0]));
    const guint64 *pairs = pairing->score.pairs;
    if (match_score_pairs(&pairing->score))
        fprintf(out,
                "; draw ratio of the pairs %.2f%%\n  Pairs    Ptnml(0-2): [%" PRIu64 ", %" PRIu64
                ", %" PRIu64 ", %" PRIu64 ", %" PRIu64 "]",
                pairing_level_percent(pairing), pairs[0], pairs[1], pairs[2], pairs[3], pairs[4]);
    fputc('\n', out);
}

static void print_endings(FILE *out, const guint64 *endings) {
    const char *lead = "  Endings  ";
    for (Ending step = 1; step <= ENDING_COUNT; step++) {
        Ending ending = step % ENDING_COUNT; // the unknown ones last
        g_autofree char *name = g_strdelimit(g_strdup(ending_name(ending)), "_", ' ');
        if (endings[ending]) {
            fprintf(out, "%s%s %" PRIu64, lead, name, endings[ending]);
            lead = ", ";
        }
    }
    fputc('\n', out);
}

static void print_conditions(FILE *out, const Pairing *pairing) {
    const MatchPlayer *first = pairing->players[0], *second = pairing->players[1];
    if (first->clock && second->clock && !g_str_equal(first->clock, second->clock))
        fprintf(out, "  Clock    %s vs %s (time odds)\n", first->clock, second->clock);
    else if (first->clock && second->clock && !first->conditions)
        fprintf(out, "  Clock    %s\n", first->clock);
    bool are_alike = g_strcmp0(first->conditions, second->conditions) == 0;
    if (first->conditions && *first->conditions)
        fprintf(out, "  %-8s %s\n", are_alike ? "Both" : "First", first->conditions);
    if (second->conditions && *second->conditions && !are_alike)
        fprintf(out, "  Second   %s\n", second->conditions);
}

static void print_pairing(FILE *out, const Pairing *pairing) {
    const Standing *first = &pairing->sides[0];
    fprintf(out, "\n%s vs %s\n", pairing->players[0]->name, pairing->players[1]->name);
    print_conditions(out, pairing);
    fprintf(out, "  Score    %.1f%%: %" PRIu64 " %s, %" PRIu64 " %s, %" PRIu64 " %s\n",
            standing_percent(first), first->wins, plural(first->wins, "win", "wins"), first->draws,
            plural(first->draws, "draw", "draws"), first->losses,
            plural(first->losses, "loss", "losses"));
    print_elo(out, pairing);
    print_pair_figures(out, pairing);
    fputs("  Illegal ", out);
    for (int i = 0; i < 2; i++) {
        const Standing *side = &pairing->sides[i];
        fprintf(out, " %" PRIu64, side->illegal_moves);
        if (side->illegal_moves)
            fprintf(out, " (%.1f%% of tries)", standing_illegal_percent(side));
        fputs(i == 0 ? " vs" : "\n", out);
    }
    const Standing *second = &pairing->sides[1];
    if (first->cut_off || second->cut_off)
        fprintf(out, "  Cut off  %" PRIu64 " vs %" PRIu64 "\n", first->cut_off, second->cut_off);
    if (first->filtered || second->filtered)
        fprintf(out, "  Filtered %" PRIu64 " vs %" PRIu64 "\n", first->filtered, second->filtered);
    print_endings(out, pairing->endings);
    Spread length = histogram_spread(&first->lengths);
    fprintf(out, "  Moves    minimum %g, median %g, maximum %g", length.min, length.median,
            length.max);
    if (length.count > 1)
        fprintf(out, ", standard deviation %.2f", length.deviation);
    fputc('\n', out);
}

static void print_standing(FILE *out, const char *label, const Standing *standing) {
    Spread length = histogram_spread(&standing->lengths);
    if (length.count == 0)
        return;
    fprintf(out, "  %-5s %6" PRIu64 " %6" PRIu64 " %6" PRIu64 " %6" PRIu64, label, length.count,
            standing->wins, standing->draws, standing->losses);
    print_figure(out, 6, 1, standing_percent(standing), "%");
    print_figure(out, 7, 1, standing_illegal_percent(standing), "%");
    fprintf(out, " %7" PRIu64 " %3g %6g %4g", length.total, length.min, length.median, length.max);
    print_figure(out, 6, 2, length.deviation, "");
    fputc('\n', out);
}

static void print_players(FILE *out, const MatchSummary *summary) {
    const GPtrArray *players = summary->players;
    fputs("\n         Games   Wins  Draws Losses  Score Illegal   Moves Min Median  Max     SD\n",
          out);
    for (guint i = 0; i < players->len; i++) {
        const MatchPlayer *player = players->pdata[i];
        if (standing_games(&player->all) == 0 ||
            (summary->scale == SCALE_LADDER && player->is_fixed))
            continue;
        fputs(player->name, out);
        if (player->effort.input_tokens || player->effort.output_tokens)
            fprintf(out, " (tokens: %" PRId64 " in, %" PRId64 " out)", player->effort.input_tokens,
                    player->effort.output_tokens);
        if (!isnan(player->cost))
            fprintf(out, " Cost: $%.4f", player->cost);
        fputc('\n', out);
        for (Color color = WHITE; color <= BLACK; color++)
            print_standing(out, color_name(color), &player->by_color[color]);
        if (standing_games(&player->by_color[WHITE]) && standing_games(&player->by_color[BLACK]))
            print_standing(out, "Both", &player->all);
    }
}

static void print_sprt(FILE *out, const Sprt *sprt) {
    static const char *const verdicts[] = {"undecided", "H0 accepted", "H1 accepted"};
    fprintf(out,
            "\nSPRT of H0 %+g Elo against H1 %+g Elo: %s after %" PRIu64 " games\n"
            "  LLR      %.2f, bounds %.2f and %.2f\n"
            "  Model    H0 and H1 are in %s Elo; alpha %g, beta %g\n",
            sprt->plan.elo0, sprt->plan.elo1, verdicts[sprt->verdict],
            2 * match_score_pairs(&sprt->score), sprt->llr, sprt->lower, sprt->upper,
            sprt->plan.is_normalized ? "normalized" : "logistic", sprt->plan.alpha,
            sprt->plan.beta);
}

static void print_faults(FILE *out, const MatchSummary *summary) {
    fprintf(out, "\nEngine faults: %u\n", summary->fault_count);
    for (guint i = 0; i < MIN(summary->fault_count, MATCH_LISTED_FAULTS); i++) {
        const MatchFault *fault = &summary->faults[i];
        fprintf(out, "  Game %u, %s: %s\n", fault->game, fault->player->name, fault->message);
    }
    if (summary->fault_count > MATCH_LISTED_FAULTS)
        fprintf(out, "  and %u more\n", summary->fault_count - MATCH_LISTED_FAULTS);
}

// A block for each rung would bury the rating.
static void print_ladder(FILE *out, const MatchSummary *summary) {
    match_print_ranking(out, summary);
    fputs("\nAll games\n", out);
    if (summary->rated && summary->rated->conditions && *summary->rated->conditions)
        fprintf(out, "  Player   %s\n", summary->rated->conditions);
    print_endings(out, summary->endings);
}

void match_print_text(FILE *out, const MatchSummary *summary) {
    bool is_ladder = summary->scale == SCALE_LADDER;
    fprintf(out, "%u %s", summary->games, plural(summary->games, "game", "games"));
    if (summary->games < summary->planned && !summary->sprt && !is_ladder)
        fprintf(out, " of %u", summary->planned);
    if (summary->repeats)
        fprintf(out, ", leaving out %u that %s an earlier game move for move", summary->repeats,
                plural(summary->repeats, "repeats", "repeat"));
    fputc('\n', out);
    if (summary->conditions && *summary->conditions)
        fprintf(out, "Conditions: %s\n", summary->conditions);
    if (is_ladder && summary->games)
        print_ladder(out, summary);
    for (guint i = 0; !is_ladder && i < summary->pairings->len; i++)
        print_pairing(out, summary->pairings->pdata[i]);
    if (summary->games)
        print_players(out, summary);
    if (!is_ladder)
        match_print_ranking(out, summary);
    if (summary->sprt)
        print_sprt(out, summary->sprt);
    if (summary->fault_count)
        print_faults(out, summary);
    for (guint i = 0; i < summary->notes->len; i++)
        fprintf(out, "%sNote: %s\n", i ? "" : "\n", (const char *)summary->notes->pdata[i]);
}

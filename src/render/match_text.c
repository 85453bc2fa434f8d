#include "render/match.h"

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
    EloDifference difference = pairing->elo;
    fputs("  Elo      ", out);
    if (isfinite(difference.elo))
        fprintf(out, "%+ld, 95%% interval %+ld to %+ld", lround(difference.elo),
                lround(difference.low), lround(difference.high));
    else if (difference.elo > 0)
        fprintf(out, "above %+ld (95%% interval, no upper end)", lround(difference.low));
    else
        fprintf(out, "below %+ld (95%% interval, no lower end)", lround(difference.high));
    guint64 pairs = match_score_pairs(&pairing->score);
    if (pairs)
        fprintf(out, ", from %" PRIu64 " opening %s", pairs, plural(pairs, "pair", "pairs"));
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

static void print_time_odds(FILE *out, const Pairing *pairing) {
    const char *first = pairing->players[0]->clock, *second = pairing->players[1]->clock;
    if (first && second && !g_str_equal(first, second))
        fprintf(out, "  Clock    %s vs %s (time odds)\n", first, second);
}

static void print_pairing(FILE *out, const Pairing *pairing) {
    const Standing *first = &pairing->sides[0];
    fprintf(out, "\n%s vs %s\n", pairing->players[0]->name, pairing->players[1]->name);
    print_time_odds(out, pairing);
    fprintf(out, "  Score    %.1f%%: %" PRIu64 " %s, %" PRIu64 " %s, %" PRIu64 " %s\n",
            standing_percent(first), first->wins, plural(first->wins, "win", "wins"), first->draws,
            plural(first->draws, "draw", "draws"), first->losses,
            plural(first->losses, "loss", "losses"));
    print_elo(out, pairing);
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

static void print_players(FILE *out, const GPtrArray *players) {
    fputs("\n         Games   Wins  Draws Losses  Score Illegal   Moves Min Median  Max     SD\n",
          out);
    for (guint i = 0; i < players->len; i++) {
        const MatchPlayer *player = players->pdata[i];
        if (standing_games(&player->all) == 0)
            continue;
        fputs(player->name, out);
        if (player->input_tokens || player->output_tokens)
            fprintf(out, " (tokens: %" PRIu64 " in, %" PRIu64 " out)", player->input_tokens,
                    player->output_tokens);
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
            "  Log-likelihood ratio %.2f, bounds %.2f and %.2f\n",
            sprt->plan.elo0, sprt->plan.elo1, verdicts[sprt->verdict],
            2 * match_score_pairs(&sprt->score), sprt->llr, sprt->lower, sprt->upper);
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

void match_print_text(FILE *out, const MatchSummary *summary) {
    fprintf(out, "%u %s", summary->games, plural(summary->games, "game", "games"));
    if (summary->games < summary->planned && !summary->sprt)
        fprintf(out, " of %u", summary->planned);
    fputc('\n', out);
    for (guint i = 0; i < summary->pairings->len; i++)
        print_pairing(out, summary->pairings->pdata[i]);
    if (summary->games)
        print_players(out, summary->players);
    if (summary->sprt)
        print_sprt(out, summary->sprt);
    if (summary->fault_count)
        print_faults(out, summary);
}

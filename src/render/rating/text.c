#include "render/rating/rating.h"

#include "base/text.h"
#include "render/common/diagnosis.h"
#include "render/common/grid.h"
#include "render/common/interval.h"
#include "render/common/landmarks.h"
#include "render/rating/loss.h"
#include "render/rating/tactics.h"
#include "render/rating/theme_tables.h"

#include <inttypes.h>
#include <math.h>

enum { FAULTS_LISTED = 5 };

static void print_player(FILE *stream, const Summary *summary) {
    g_autofree char *name = summary_title(summary);
    if (summary->run->plan.is_review) {
        fprintf(stream, "Player: %s\nMoves: %u\n", name, summary->score.positions);
        return;
    }
    fprintf(stream, "Engine: %s\n%s%s", name, summary->conditions,
            *summary->conditions ? "\n" : "");
    fprintf(stream, "Workers (-j): %u\n\n", summary->run->jobs);
}

static void print_max_score(FILE *stream, const Score *score, int each) {
    fputs("Max score = ", stream);
    if (score->points.possible == (double)score->answers * each)
        fprintf(stream, "%u x %d = ", score->answers, each);
    fprintf(stream, "%.0f\n", score->points.possible);
}

static void print_extent(FILE *stream, const Summary *summary) {
    const RatingRun *run = summary->run;
    const Score *score = &summary->score;
    g_autofree char *suite = text_line(run->plan.suite->name);
    fprintf(stream, "\nNumber of positions in %s: %u\n", suite, score->positions);
    if (summary->epochs.count > 1)
        fprintf(stream, "Epochs: %u, with %u answers in all\n", summary->epochs.count,
                score->answers);
    if (!score->has_values)
        print_max_score(stream, score, result_at(run->results, 0)->item.max_points);
    gint64 seconds = run->elapsed_ms / 1000;
    fprintf(stream, "Test duration: %02dh:%02dm:%02ds\n", (int)(seconds / 3600),
            (int)(seconds / 60 % 60), (int)(seconds % 60));
    if (!isnan(score->classic_rating))
        fprintf(stream, "STS rating: %.0f\n", score->classic_rating);
}

static void print_puzzle_rating(FILE *stream, Interval rating) {
    if (isfinite(rating.value))
        fprintf(stream, "Puzzle rating: %ld (95%% interval %s)\n", lround(rating.value),
                elo_range(rating, false).text);
    else
        fprintf(stream, "Puzzle rating: %s; %s solved\n", elo_range(rating, false).text,
                rating.value > 0 ? "all were" : "none was");
}

static void print_epochs(FILE *stream, const Epochs *epochs, const Score *score) {
    if (!isnan(epochs_pass_percent(epochs)))
        fprintf(stream, "pass@%u: %.1f%% of the positions had a best move (pass@1: %.1f%%)\n",
                epochs->count, epochs_pass_percent(epochs), epochs->pass_percents[0]);
    fprintf(stream, "Majority vote: %.1f%%%s\n", score_headline_at(score, epochs->majority_percent),
            score->has_values ? " loss" : "");
}

static void print_elo(FILE *stream, const Summary *summary) {
    static const char *const scales[] = {[ELO_OWN] = "",
                                         [ELO_LADDER] = " on the ladder's scale",
                                         [ELO_CCRL] = " on the CCRL Blitz scale"};
    const Estimate *estimate = &summary->estimates.all;
    fprintf(stream, "Estimated Elo: %ld (%d%% interval %s)%s%s\n", lround(estimate->elo.value),
            summary->calibration->whole.coverage == COVERAGE_90 ? 90 : 95,
            elo_range(estimate->elo, false).text, scales[summary->calibration->scale],
            summary_is_below_random(summary) ? ", below random"
            : estimate->extrapolated         ? ", extrapolated"
                                             : "");
    landmarks_print(stream, summary_landmarks(summary));
}

static void print_score(FILE *stream, const Summary *summary) {
    const Score *score = &summary->score;
    fprintf(stream, "%s: %.1f%% (95%% interval %.1f to %.1f)", score_title(score),
            score->headline.value, score->headline.low, score->headline.high);
    if (!isnan(summary->random_percent))
        fprintf(stream, "; a random mover expects %.1f%%",
                score_headline_at(score, summary->random_percent));
    fputc('\n', stream);
    if (summary_gains_by_retries(summary))
        fprintf(stream, "After retries: %.1f%%\n", summary_after_retries(summary));
    if (score->has_values)
        loss_print_rates(stream, score);
    if (summary->run->plan.suite->is_puzzles && score->positions >= 2)
        fprintf(stream, "Accuracy: %u of %u solved, %.3f (standard error %.3f)\n", score->best,
                score->answers, share_value(&score->points), score->standard_error / 100);
    if (summary->epochs.count > 1)
        print_epochs(stream, &summary->epochs, score);
    if (summary->rated_puzzles > 0)
        print_puzzle_rating(stream, summary->puzzle_rating);
    if (summary_has_elo(summary))
        print_elo(stream, summary);
}

static void print_outcomes(FILE *stream, const Summary *summary) {
    const guint *count = summary->outcomes;
    guint unplayed = summary->score.answers - count[OUTCOME_MOVE];
    if (summary->score.has_values && !unplayed && !summary->faults)
        return;
    fprintf(stream, "%s: ",
            player_is_engine(&summary->run->player) ? "Faults" : "First tries without a move");
    guint again = summary->run->repeats.faults;
    if (unplayed)
        fprintf(stream, "%u (%u illegal, %u no answer, %u timeout, %u crash), %s%s", unplayed,
                count[OUTCOME_ILLEGAL], count[OUTCOME_NO_ANSWER], count[OUTCOME_TIMEOUT],
                count[OUTCOME_CRASH], score_of_no_move(&summary->score), again ? "; and " : "");
    if (again)
        fprintf(stream, "%u in the check for repeatability", again);
    fputs(unplayed || again ? "\n" : "none\n", stream);
    for (guint i = 0, to_list = MIN(summary->faults - again, FAULTS_LISTED); to_list > 0; i++) {
        const Result *result = result_at(summary->run->results, i);
        const Answer *answer = result->answer;
        if (answer->outcome == OUTCOME_MOVE)
            continue;
        g_autofree char *line =
            g_strdup_printf("%s: %s%s%s", result->item.id, outcome_name(answer->outcome),
                            answer->detail ? ", " : "", answer->detail ? answer->detail : "");
        g_autofree char *shown = text_excerpt(line, 200);
        fprintf(stream, "  %s\n", shown);
        to_list--;
    }
}

static void print_effort(FILE *stream, const RunEffort *effort) {
    const Effort *total = &effort->total;
    for (guint i = 0; i < effort->versions->len; i++) {
        g_autofree char *version = text_line(effort->versions->pdata[i]);
        fprintf(stream, "Model version: %s\n", version);
    }
    fprintf(stream, "Illegal or unreadable replies: %" PRId64 " of %" PRId64 " (%.1f%%)\n",
            total->illegal_tries, total->attempts, effort->illegal_percent);
    if (total->cut_off || total->filtered)
        fprintf(stream, "Replies cut off: %" PRId64 "; refused or filtered: %" PRId64 "\n",
                total->cut_off, total->filtered);
    if (effort->forced)
        fprintf(stream, "Forced answers: %u\n", effort->forced);
    fprintf(stream,
            "Tokens: %" G_GINT64_FORMAT " in (%" G_GINT64_FORMAT " cached), %" G_GINT64_FORMAT
            " out (%" G_GINT64_FORMAT " reasoning)\n",
            total->input_tokens, total->cached_tokens, total->output_tokens,
            total->reasoning_tokens);
    fprintf(stream, "Latency: %.2f s a position (median %.2f s)\n", effort->mean_ms / 1000,
            effort->median_ms / 1000);
    if (!isnan(effort->cost))
        fprintf(stream, "Cost: $%.4f\n", effort->cost);
}

static void print_findings(FILE *stream, const Summary *summary) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    Diagnosed found = rating_diagnosed(summary);
    diagnosed_add_lines(builder, &found);
    g_auto(GStrv) lines = g_strv_builder_end(builder);
    for (char **line = lines; *line; line++)
        grid_print_line(stream, "", *line, false);
}

void rating_print_text(FILE *stream, const Summary *summary) {
    print_player(stream, summary);
    print_score(stream, summary);
    print_outcomes(stream, summary);
    print_findings(stream, summary);
    for (char **note = summary->notes; *note; note++)
        fprintf(stream, "Note: %s\n", *note);
    if (!summary->run->plan.is_review)
        print_extent(stream, summary);
    if (summary->run->player.kind == PLAYER_LLM)
        print_effort(stream, &summary->effort);
    tactics_print_text(stream, summary);
    diagnosis_print_weights(stream, &summary->diagnosis);
    if (summary->score.has_values)
        loss_print_details(stream, summary);
    else
        theme_tables_print(stream, summary);
}

#include "rating/summary/notes.h"

#include "base/text.h"
#include "rating/summary/landmarks.h"
#include "stats/classic.h"

#include <inttypes.h>
#include <math.h>

#define NOTED_CUT_OFF_PERCENT 5
#define NOTED_CORRECTION 20.0

static void note_coverage(GStrvBuilder *notes, const RatingRun *run) {
    if (run->shard.count)
        text_list_add(notes, "This is shard %u of %u; merge them for the whole.", run->shard.index,
                      run->shard.count);
    if (!rating_run_is_complete(run))
        text_list_add(notes, "The run is incomplete: %u of %u %s.", run->results->len,
                      run->expected, rating_run_unit(run));
}

static void note_classic_conditions(GStrvBuilder *notes, const RatingRun *run) {
    g_autoptr(GString) differences = g_string_new(NULL);
    if (!player_is_engine(&run->player))
        g_string_append(differences, ", no engine");
    else if (!run->plan.has_reference_time)
        g_string_append(differences, ", another limit");
    if (run->player.settings.threads > 1)
        g_string_append(differences, ", more threads");
    if (run->results->len != CLASSIC_POSITIONS * run->plan.epochs)
        g_string_append(differences, ", fewer positions");
    if (differences->len)
        text_list_add(notes,
                      "The STS rating was fitted for engines on all of v3, one thread and "
                      "--getrating's time; this run has %s.",
                      differences->str + 2);
}

static void note_below_random(GStrvBuilder *notes, const RunEffort *effort) {
    if (effort->first_try_legal_percent < 100)
        text_list_add(notes,
                      "The player is below random, which always moves legally: %.1f%% of its first "
                      "tries were no legal move, and a player without one loses the game.",
                      100 - effort->first_try_legal_percent);
    else
        text_list_add(notes, "The player is below random: its moves are worse than random ones.");
}

static void note_estimate(GStrvBuilder *notes, const RatingRun *run, const Noted *parts) {
    const Estimates *estimates = parts->estimates;
    if (landmarks_lie_above(parts->calibration, &estimates->all))
        note_below_random(notes, parts->effort);
    if (estimates->lack)
        text_list_add(notes, "No %s: %s", run->plan.is_ccrl ? "CCRL estimate" : "estimated Elo",
                      estimates->lack);
    else if (parts->calibration->scale == ELO_LADDER)
        text_list_add(
            notes,
            "The estimated Elo is on a ladder of games between engines; it is not a human rating.");
    else if (fabs(estimates->correction) >= NOTED_CORRECTION)
        text_list_add(
            notes,
            "The engine searched for %.0f%% of the standard time, by its own timing or "
            "because the machine's speed changed. The CCRL estimate is corrected by %+.0f.",
            100 * estimates->time_share, estimates->correction);
}

static void note_answers(GStrvBuilder *notes, const RatingRun *run) {
    g_autofree char *warning = repeats_warning(&run->repeats, &run->player);
    if (warning)
        g_strv_builder_add(notes, warning);
    guint unscored = 0;
    for (guint i = 0; i < run->results->len; i++) {
        const Result *result = result_at(run->results, i);
        unscored +=
            result->item.table.count == 0 && result->points == 0 &&
            (result->answer->depth ? result->item.mate != 1 : mate_needs_score(&result->item)) &&
            result->answer->move && !result->answer->has_score;
    }
    if (unscored)
        text_list_add(notes,
                      "In %u of the positions only a mate score counts, and the player gave no "
                      "score; analyze and build can add best moves.",
                      unscored);
}

static void note_replies(GStrvBuilder *notes, const RunEffort *effort) {
    if (effort->versions->len > 1)
        text_list_add(notes, "The score is of %u versions of the model together.",
                      effort->versions->len);
    if (100 * effort->total.cut_off > NOTED_CUT_OFF_PERCENT * effort->total.attempts)
        text_list_add(notes,
                      "%" PRId64 " of %" PRId64
                      " replies were cut off before a move. Raise --max-tokens, or the "
                      "server's context, to see what the model can do.",
                      effort->total.cut_off, effort->total.attempts);
    if (effort->total.is_estimated)
        text_list_add(notes,
                      "The server gave no token counts, so they and any cost are estimated.");
}

char **notes_of(const RatingRun *run, const Noted *parts) {
    const Score *score = parts->score;
    const RunEffort *effort = parts->effort;
    g_autoptr(GStrvBuilder) notes = g_strv_builder_new();
    note_coverage(notes, run);
    note_replies(notes, effort);
    note_answers(notes, run);
    g_autofree char *overrun = effort_limit_warning(effort, run);
    if (overrun)
        g_strv_builder_add(notes, overrun);
    if (share_is_near_ceiling(&score->points) && !score->has_values && !run->plan.is_ccrl)
        text_list_add(notes, "The suite is too easy to show better play than this; use a lower "
                             "limit. The hardest built-in suite is -f fresh-v2.");
    if (effort->by_clock)
        text_list_add(notes,
                      "The engine does not know a fixed time for a move. In %u of %u positions it "
                      "got that time as a share of a clock, and typically took %.0f ms.",
                      effort->by_clock, run->results->len, effort->median_ms);
    if (!isnan(score->classic_rating))
        note_classic_conditions(notes, run);
    if (parts->weights->is_plain)
        text_list_add(notes,
                      "The evaluation is a plain one: several usual terms have no weight in it.");
    if (!run->plan.is_review)
        note_estimate(notes, run, parts);
    return g_strv_builder_end(notes);
}

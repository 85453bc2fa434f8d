#include "rating/elo/ccrl.h"

#include "base/text.h"
#include "rating/calibrate/ccrl_engines.h"
#include "rating/timing/ccrl_standard.h"

#include <math.h>

// Engines differ in what they gain from time, so a correction is doubtful by this share.
#define CORRECTION_DOUBT 0.5
// Beyond this factor from the standard time, no correction can be trusted.
#define MOST_FACTOR 8.0
#define NOTED_CORRECTION 20.0

static double mean_speed(const GPtrArray *results) {
    double sum = 0, samples = 0;
    for (guint i = 0; i < results->len; i++) {
        sum += result_at(results, i)->speed;
        samples += result_at(results, i)->speed > 0;
    }
    return samples > 0 ? sum / samples : 0;
}

static bool is_whole_and_standard(const RatingRun *run) {
    const Suite *suite = run->plan.suite;
    return run->plan.is_ccrl && g_strcmp0(suite->published_as, CCRL_SUITE) == 0 &&
           run->results->len == CCRL_POSITIONS &&
           result_at(run->results, 0)->item.max_points == CCRL_MAX_POINTS;
}

static bool is_beyond(const GArray *players, double score) {
    double lowest = 1, highest = 0;
    for (guint i = 0; i < players->len; i++) {
        lowest = fmin(lowest, g_array_index(players, RatedPlayer, i).measures[MEASURE_SCORE]);
        highest = fmax(highest, g_array_index(players, RatedPlayer, i).measures[MEASURE_SCORE]);
    }
    return score < lowest || score > highest;
}

CcrlEstimate ccrl_estimate_of(const RatingRun *run, const Score *score, const RunEffort *effort) {
    if (!is_whole_and_standard(run))
        return (CcrlEstimate){0};
    guint forfeits = estimate_forfeits(run->results);
    if (forfeits)
        return (CcrlEstimate){.forfeits = forfeits};
    double time_share = effort->median_ms * mean_speed(run->results) / CCRL_WORK;
    if (time_share < 1 / MOST_FACTOR || time_share > MOST_FACTOR)
        return (CcrlEstimate){.time_share = time_share};
    g_autoptr(GArray) engines = listed_engines(), players = listed_players(engines);
    Curve curve;
    predictor_fit(&listed_predictors.list[PREDICTOR_PERCENT], players, &curve);
    double earned = share_value(&score->points), standard = ccrl_standard_score(earned, time_share);
    double elo = curve_elo_at(&curve, standard), correction = elo - curve_elo_at(&curve, earned);
    double margin = hypot(curve_margin(&curve, players, elo), CORRECTION_DOUBT * correction);
    Estimate estimate = {.known = isfinite(elo),
                         .elo = elo,
                         .low = elo - margin,
                         .high = elo + margin,
                         .extrapolated = is_beyond(players, standard)};
    return (CcrlEstimate){estimate, time_share, correction};
}

void ccrl_add_notes(GStrvBuilder *notes, const RatingRun *run, const CcrlEstimate *ccrl) {
    const Estimate *estimate = &ccrl->estimate;
    if (ccrl->forfeits)
        text_list_add(notes,
                      "No CCRL estimate: %u of %u answers had no legal move, which is 1%% or more. "
                      "--log-file shows what went wrong.",
                      ccrl->forfeits, run->results->len);
    else if (!estimate->known && ccrl->time_share == 0)
        text_list_add(notes, "No CCRL estimate: it needs a whole run of " CCRL_SUITE
                             ", scored by that suite. --ccrl makes one.");
    if (ccrl->time_share > 0 && (!estimate->known || fabs(ccrl->correction) >= NOTED_CORRECTION)) {
        g_autofree char *outcome =
            estimate->known
                ? g_strdup_printf("The CCRL estimate is corrected by %+.0f", ccrl->correction)
                : g_strdup("That is too far off for a CCRL estimate");
        text_list_add(notes,
                      "The engine searched for %.0f%% of the standard time, by its own timing or "
                      "because the machine's speed changed. %s.",
                      100 * ccrl->time_share, outcome);
    }
    if (estimate->extrapolated)
        text_list_add(notes, "The score lies beyond those of the measured engines, so the CCRL "
                             "estimate is extrapolated.");
}

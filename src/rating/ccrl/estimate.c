#include "rating/ccrl/estimate.h"

#include "base/text.h"
#include "rating/ccrl/listed.h"
#include "rating/ccrl/standard.h"
#include "rating/measures.h"
#include "stats/predictors.h"

#include <math.h>

// Engines differ in what they gain from time, so a correction is doubtful by this share.
#define CORRECTION_DOUBT 1.0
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
           run->results->len == suite->total &&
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

CcrlEstimate ccrl_estimate_of(const RatingRun *run, const Score *score, const GArray *themes,
                              const RunEffort *effort) {
    if (!is_whole_and_standard(run))
        return (CcrlEstimate){0};
    double time_share = effort->median_ms * mean_speed(run->results) / CCRL_WORK;
    if (time_share < 1 / MOST_FACTOR || time_share > MOST_FACTOR)
        return (CcrlEstimate){.time_share = time_share};
    g_autoptr(GArray) engines = listed_engines(), players = listed_players(engines);
    double measures[MEASURE_COUNT];
    measures_of(run->results, score, themes, measures);
    Curve curve;
    predictor_fit(predictor_choose(&suite_predictors, players), players, &curve);
    double correction = -ccrl_gain_by_time(time_share), elo = curve_elo(&curve, measures);
    double margin = hypot(curve_margin(&curve, players, elo), CORRECTION_DOUBT * correction);
    elo += correction;
    Estimate estimate = {.known = isfinite(elo),
                         .elo = elo,
                         .low = elo - margin,
                         .high = elo + margin,
                         .extrapolated = is_beyond(players, measures[MEASURE_SCORE])};
    return (CcrlEstimate){estimate, time_share, correction};
}

void ccrl_add_notes(GStrvBuilder *notes, const RatingRun *run, const CcrlEstimate *ccrl) {
    const Estimate *estimate = &ccrl->estimate;
    if (!run->plan.is_ccrl)
        return;
    if (!estimate->known && ccrl->time_share == 0)
        text_list_add(
            notes,
            "No CCRL estimate: it needs a whole run with few faults, scored by " CCRL_SUITE ".");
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

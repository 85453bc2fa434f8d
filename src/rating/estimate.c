#include "rating/estimate.h"

#include "rating/measures.h"
#include "stats/paired.h"

#include <math.h>

// With fewer, a theme's score is too far from a normal distribution to be tested.
enum { MIN_TESTED_POSITIONS = 5 };
// The chance that a player without strengths or weaknesses is said to have any.
#define FALSE_VERDICTS 0.05

// The calibration's themes, each with its share of the points that this run could earn.
typedef struct {
    const CalibratedTheme *themes;
    guint count;
    double shares[CALIBRATION_MAX_THEMES];
} Mix;

// What the estimates of one run are made from.
typedef struct {
    const Calibration *calibration;
    const RatingRun *run;
    const Score *score;
    const GArray *themes;
} Evidence;

static Mix mix_of(const Evidence *evidence) {
    const GArray *themes = evidence->calibration->themes;
    Mix mix = {(const CalibratedTheme *)themes->data, themes->len};
    for (guint i = 0; i < evidence->themes->len; i++) {
        const GroupScore *group = group_at(evidence->themes, i);
        const CalibratedTheme *theme = calibration_theme(evidence->calibration, group->theme.id);
        if (!theme)
            return (Mix){0};
        mix.shares[theme - mix.themes] +=
            group->score.points.possible / evidence->score->points.possible;
    }
    return mix;
}

// The score on the whole suite that goes with `score` on this mix of easy and hard themes.
static double level_of(const Mix *mix, double score) {
    double low = 0, high = 1, shift = 0;
    for (int halving = 0; halving < 40; halving++) {
        double middle = (low + high) / 2, on_mix = 0;
        shift = 0;
        for (guint i = 0; i < mix->count; i++) {
            double expected = theme_curve_expected(&mix->themes[i].curve, middle);
            on_mix += mix->shares[i] * expected;
            shift += (mix->themes[i].weight - mix->shares[i]) * expected;
        }
        *(on_mix < score ? &low : &high) = middle;
    }
    return CLAMP(score + shift, 0, 1);
}

// How far a player's taste for some themes can move its level, when the mix is not the suite's.
static double margin_of_mix(const Mix *mix) {
    double variance = 0;
    for (guint i = 0; i < mix->count; i++)
        variance += pow((mix->shares[i] - mix->themes[i].weight) * mix->themes[i].curve.scatter, 2);
    return Z_95 * sqrt(variance);
}

// The ladder's own weakest and strongest are inside, although the file rounds their scores.
static bool is_beyond_ladder(const Calibration *calibration, double level) {
    bool has_lower = false, has_higher = false;
    for (guint i = 0; i < calibration->players->len; i++) {
        double score = g_array_index(calibration->players, RatedPlayer, i).measures[MEASURE_SCORE];
        has_lower |= score <= level + 1e-4;
        has_higher |= score >= level - 1e-4;
    }
    return !has_lower || !has_higher;
}

// An estimate of `elo`, for a level that sampling leaves anywhere within `levels`.
static Estimate estimate_at(const Calibration *calibration, const Curve *curve, double elo,
                            double level, Interval levels) {
    const Curve *percent = &calibration->percent;
    double margin = curve_margin(curve, calibration->players, elo);
    double centre = curve_elo_at(percent, level);
    return (Estimate){
        .known = true,
        .elo = elo,
        .low = elo - hypot(margin, centre - curve_elo_at(percent, levels.low)),
        .high = elo + hypot(margin, curve_elo_at(percent, levels.high) - centre),
        .extrapolated = is_beyond_ladder(calibration, level),
    };
}

// A curve's scatter was measured on runs of the whole suite, so it holds their sampling error. A
// smaller run adds the error of leaving the other positions out. Beyond the ladder, measures such
// as the share of safe moves have no room left to rise, so only the score counts.
static Estimate estimate_overall(const Evidence *evidence, const Mix *mix, double level) {
    const Calibration *calibration = evidence->calibration;
    const Share *share = &evidence->score->points;
    double unseen = fmax(0, 1 - share->count / MAX(1, evidence->run->plan.suite->total));
    if (unseen == 0 && !is_beyond_ladder(calibration, level)) {
        double measures[MEASURE_COUNT];
        measures_of(evidence->run->results, evidence->score, evidence->themes, measures);
        double elo = curve_elo(&calibration->whole, measures);
        if (!isnan(elo))
            return estimate_at(calibration, &calibration->whole, elo, level,
                               (Interval){level, level});
    }
    Interval sampled = share_interval(share);
    double score = share_value(share), taste = margin_of_mix(mix);
    Interval levels = {level_of(mix, score - hypot(sqrt(unseen) * (score - sampled.low), taste)),
                       level_of(mix, score + hypot(sqrt(unseen) * (sampled.high - score), taste))};
    return estimate_at(calibration, &calibration->percent,
                       curve_elo_at(&calibration->percent, level), level, levels);
}

// The noise is the larger of what the theme shows and what the whole run's spread implies at the
// expected score: a few equal results do not make a certainty.
static void judge_theme(const Evidence *evidence, const Share *share, Estimate *estimate) {
    const Share *all = &evidence->score->points;
    double overall = share_value(all), expected = estimate->expected,
           lead = share_value(share) - expected;
    if (share->count < MIN_TESTED_POSITIONS || evidence->themes->len < 2 || overall <= 0 ||
        overall >= 1)
        return;
    double spread = pow(share_standard_error(all), 2) * all->count / (overall * (1 - overall));
    double implied = sqrt(fmin(1, spread) * expected * (1 - expected) / share->count);
    estimate->least_gap = two_sided_z(FALSE_VERDICTS / evidence->themes->len) *
                          fmax(implied, share_standard_error(share));
    if (fabs(lead) > estimate->least_gap)
        estimate->verdict = lead > 0 ? THEME_STRENGTH : THEME_WEAKNESS;
}

// A theme that is played as expected gets the player's overall rating.
static Estimate estimate_theme(const Evidence *evidence, const GroupScore *group,
                               double overall_elo, double overall_level) {
    const Calibration *calibration = evidence->calibration;
    const ThemeCurve *curve = &calibration_theme(calibration, group->theme.id)->curve;
    Interval sampled = share_interval(&group->score.points);
    double level = theme_curve_level(curve, share_value(&group->score.points));
    double elo = overall_elo + curve_elo_at(&calibration->percent, level) -
                 curve_elo_at(&calibration->percent, overall_level);
    Interval levels = {theme_curve_level(curve, sampled.low),
                       theme_curve_level(curve, sampled.high)};
    Estimate estimate = estimate_at(calibration, &calibration->percent, elo, level, levels);
    estimate.expected = theme_curve_expected(curve, overall_level);
    judge_theme(evidence, &group->score.points, &estimate);
    return estimate;
}

bool estimate_check_points(const Calibration *calibration, const RatingRun *run, GError **error) {
    for (guint i = 0; i < run->results->len; i++)
        if (!calibration_check_item(calibration, &result_at(run->results, i)->item, error))
            return false;
    return true;
}

Estimates estimates_of(const Calibration *calibration, const RatingRun *run, const Score *score,
                       const GArray *themes) {
    Estimates estimates = {.themes = g_new0(Estimate, themes->len)};
    if (!calibration || !estimate_check_points(calibration, run, NULL))
        return estimates;
    Evidence evidence = {calibration, run, score, themes};
    Mix mix = mix_of(&evidence);
    double level = level_of(&mix, share_value(&score->points));
    estimates.all = estimate_overall(&evidence, &mix, level);
    for (guint i = 0; mix.count > 0 && i < themes->len; i++) {
        estimates.themes[i] =
            estimate_theme(&evidence, group_at(themes, i), estimates.all.elo, level);
        double gap = estimates.themes[i].least_gap;
        if (gap > 0 && (estimates.least_theme_gap == 0 || gap < estimates.least_theme_gap))
            estimates.least_theme_gap = gap;
    }
    return estimates;
}

const char *estimate_verdict_name(const Estimate *estimate) {
    static const char *const names[] = {
        [THEME_STRENGTH] = "strength", [THEME_WEAKNESS] = "weakness"};
    return names[estimate->verdict];
}

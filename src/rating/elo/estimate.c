#include "rating/elo/estimate.h"

#include "rating/elo/measures.h"
#include "rating/timing/ccrl_standard.h"
#include "stats/paired.h"

#include <math.h>

// With fewer, a theme's score is too far from a normal distribution to be tested.
enum { MIN_TESTED_POSITIONS = 5 };
// The chance that a player without strengths or weaknesses is said to have any.
#define FALSE_VERDICTS 0.01
// A player that gives no legal move this often forfeits a third of its games, whatever it scores.
#define FORFEITING_SHARE 0.01
// More replies than this that never came to an end would be much of a good model's loss.
#define UNFINISHED_SHARE 0.02
// Real language models scatter this much about a curve of their loss, which is more than engines
// do: see "Elo from the loss" in docs/methods.md.
#define MODEL_SCATTER 255.0
// Engines differ in what they gain from time, so a correction is doubtful by this share.
#define CORRECTION_DOUBT 0.5
// Beyond this factor from the standard time, no correction can be trusted.
#define MOST_TIME_FACTOR 8.0

// The calibration's themes, each with its share of the points that this run could earn.
typedef struct {
    const CalibratedTheme *themes;
    guint count;
    double shares[CALIBRATION_MAX_THEMES];
} Mix;

// What the estimates of one run are made from.
typedef struct {
    const Calibration *calibration;
    const Score *score;
    const GArray *themes;
    bool is_stranger; // a language model, and the calibration has seen none
    double measures[MEASURE_COUNT];
} Evidence;

// Unlike an engine, a model may try again in a game, and forfeits only when every try fails. One
// that had a single try in this run is taken to forfeit when it fails twice.
static double legal_in_games(const GPtrArray *results, double legal_at_first) {
    double mended = 0;
    bool had_retries = false;
    for (guint i = 0; i < results->len; i++) {
        const Result *result = result_at(results, i);
        had_retries |= result->answer->effort.attempts > 1;
        mended += result->retried && result->answer->outcome == OUTCOME_ILLEGAL;
    }
    return had_retries ? fmin(1, legal_at_first + mended / results->len)
                       : 1 - pow(1 - legal_at_first, 2);
}

static Evidence evidence_of(const Calibration *calibration, const RatingRun *run,
                            const Score *score, const GArray *themes) {
    Evidence evidence = {calibration, score, themes,
                         run->player.kind == PLAYER_LLM && calibration->models == 0};
    measures_of(run->results, score, themes, evidence.measures);
    if (evidence.is_stranger && score->has_values)
        evidence.measures[MEASURE_LEGAL] =
            legal_in_games(run->results, evidence.measures[MEASURE_LEGAL]);
    return evidence;
}

// The score alone serves a run that lacks a measure, such as the points on v3's tables.
static const Curve *curve_for(const Evidence *evidence) {
    const Calibration *calibration = evidence->calibration;
    return isnan(curve_elo(&calibration->whole, evidence->measures)) ? &calibration->percent
                                                                     : &calibration->whole;
}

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

// What players of that level miss on the mix.
static double missed_at(const void *data, double level) {
    const Mix *mix = data;
    double missed = 1;
    for (guint i = 0; i < mix->count; i++)
        missed -= mix->shares[i] * theme_curve_expected(&mix->themes[i].curve, level);
    return missed;
}

// The score on the whole suite that goes with `score` on this mix of easy and hard themes.
static double level_of(const Mix *mix, double score) {
    double typical = crossing(missed_at, mix, 1 - score, 0, 1);
    for (guint i = 0; i < mix->count; i++)
        score += (mix->themes[i].weight - mix->shares[i]) *
                 theme_curve_expected(&mix->themes[i].curve, typical);
    return CLAMP(score, 0, 1);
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

static bool is_above_ladder(const Calibration *calibration, double elo) {
    for (guint i = 0; i < calibration->players->len; i++)
        if (g_array_index(calibration->players, RatedPlayer, i).elo + calibration->whole.scatter >
            elo)
            return false;
    return true;
}

// A mix of easy or hard themes moves the level, and the Elo with it.
static double elo_of(Evidence evidence, double level) {
    const Curve *curve = curve_for(&evidence), *percent = &evidence.calibration->percent;
    double *measures = evidence.measures;
    if (!evidence.score->has_values)
        return curve_elo(curve, measures) + curve_elo_at(percent, level) -
               curve_elo_at(percent, measures[MEASURE_SCORE]);
    measures[MEASURE_SCORE] = level;
    return curve_elo(curve, measures);
}

// For a level that sampling leaves in doubt.
static Estimate estimate_at(const Evidence *evidence, Interval level) {
    Curve curve = *curve_for(evidence);
    if (evidence->is_stranger)
        curve.scatter = fmax(curve.scatter, MODEL_SCATTER);
    double elo = elo_of(*evidence, level.value),
           margin = curve_margin(&curve, evidence->calibration->players, elo);
    return (Estimate){interval_widened(interval_around(elo, margin),
                                       elo - elo_of(*evidence, level.low),
                                       elo_of(*evidence, level.high) - elo),
                      is_beyond_ladder(evidence->calibration, level.value)};
}

// Adds the doubt that a sample leaves in the share of listed, safe or legal moves. `reach` scales
// it.
static void widen_for_measure(const Evidence *evidence, Measure measure, double reach,
                              Estimate *estimate) {
    Evidence moved = *evidence;
    double count = evidence->score->positions, seen = evidence->measures[measure];
    Interval sampled =
        share_interval(&(Share){count, seen * count, count, seen * count, count, seen * count});
    double level = evidence->measures[MEASURE_SCORE], centre = elo_of(moved, level);
    moved.measures[measure] = seen - reach * (seen - sampled.low);
    double below = centre - elo_of(moved, level);
    moved.measures[measure] = seen + reach * (sampled.high - seen);
    estimate->elo = interval_widened(estimate->elo, below, elo_of(moved, level) - centre);
}

// A curve's scatter was measured on runs of all `total` positions, so it holds their sampling
// error. A smaller run adds the error of leaving the other positions out.
static Estimate estimate_overall(const Evidence *evidence, const Mix *mix, double level,
                                 guint total) {
    const Share *share = &evidence->score->points;
    double reach = sqrt(fmax(0, 1 - share->count / MAX(1, total)));
    Interval sampled = score_level(evidence->score);
    double score = sampled.value, taste = margin_of_mix(mix);
    Interval levels = {level, level, level};
    if (reach > 0)
        levels =
            (Interval){level, level_of(mix, score - hypot(reach * (score - sampled.low), taste)),
                       level_of(mix, score + hypot(reach * (sampled.high - score), taste))};
    Estimate estimate = estimate_at(evidence, levels);
    widen_for_measure(evidence, MEASURE_LISTED, reach, &estimate);
    widen_for_measure(evidence, MEASURE_SAFE, reach, &estimate);
    // A player that has made no illegal move is not suspected of any.
    if (evidence->measures[MEASURE_LEGAL] < 1 - 1e-9)
        widen_for_measure(evidence, MEASURE_LEGAL, reach, &estimate);
    return estimate;
}

// The noise is the larger of what the theme shows and what the whole run's spread implies at the
// expected score: a few equal results do not make a certainty. Healthy players differ beyond it.
static ThemeStanding standing_on(const Evidence *evidence, const GroupScore *group, double level) {
    const ThemeCurve *curve = &calibration_theme(evidence->calibration, group->theme.id)->curve;
    const Share *all = &evidence->score->points, *share = &group->score.points;
    double overall = share_value(all), expected = theme_curve_expected(curve, level),
           lead = share_value(share) - expected;
    if (share->count < MIN_TESTED_POSITIONS || evidence->themes->len < 2 || overall <= 0 ||
        overall >= 1)
        return (ThemeStanding){expected};
    double spread = pow(share_standard_error(all), 2) * all->count / (overall * (1 - overall));
    double implied = sqrt(fmin(1, spread) * expected * (1 - expected) / share->count);
    double least = two_sided_z(FALSE_VERDICTS / evidence->themes->len) *
                   hypot(fmax(implied, share_standard_error(share)), curve->scatter);
    return (ThemeStanding){expected, lead > least    ? THEME_STRENGTH
                                     : lead < -least ? THEME_WEAKNESS
                                                     : THEME_AS_EXPECTED};
}

bool estimate_check_points(const Calibration *calibration, const RatingRun *run, GError **error) {
    for (guint i = 0; i < run->results->len; i++)
        if (!calibration_check_item(calibration, &result_at(run->results, i)->item, error))
            return false;
    return true;
}

// The answers without a move, where they are so many that no Elo is given; else 0.
static guint forfeits_of(const GPtrArray *results) {
    guint forfeits = 0;
    for (guint i = 0; i < results->len; i++)
        forfeits += result_at(results, i)->answer->outcome != OUTCOME_MOVE;
    return forfeits >= FORFEITING_SHARE * results->len ? forfeits : 0;
}

// Why the run cannot support an Elo, newly allocated; or NULL.
static char *lack_of(const Calibration *calibration, const RatingRun *run, const Score *score) {
    // A loss holds what illegal moves cost, and so does a curve that was fitted on language models.
    bool knows_forfeits = score->has_values || calibration->models > 0;
    guint forfeits = knows_forfeits ? 0 : forfeits_of(run->results);
    if (run->player.kind == PLAYER_LLM && !knows_forfeits)
        return g_strdup("the suite is calibrated for engines. Rate a language model with "
                        "-f all-moves, or `match --ladder`.");
    if (forfeits)
        return g_strdup_printf("%u of %u answers had no legal move, which is 1%% or more, and one "
                               "such answer loses a game. %s",
                               forfeits, run->results->len,
                               player_is_engine(&run->player)
                                   ? "--log-file shows what went wrong, and `match --ladder` rates "
                                     "the engine as it is."
                                   : "Rate this player with `match --ladder`.");
    if (score->unfinished > UNFINISHED_SHARE * score->answers)
        return g_strdup_printf("%u of %u replies were cut off or filtered before a move, which "
                               "says nothing of its chess. Raise --max-tokens.",
                               score->unfinished, score->answers);
    if (calibration->scale == ELO_CCRL && run->results->len != CCRL_POSITIONS)
        return g_strdup("it needs a whole run of " CCRL_SUITE ". --ccrl makes one.");
    // The scatter of a smaller suite's curve was measured on all of it.
    guint least = MIN(ELO_LEAST_POSITIONS, run->plan.suite->total);
    return score->positions < least ? g_strdup_printf("it takes at least %u positions.", least)
                                    : NULL;
}

static double mean_speed(const GPtrArray *results) {
    double sum = 0, samples = 0;
    for (guint i = 0; i < results->len; i++) {
        sum += result_at(results, i)->speed;
        samples += result_at(results, i)->speed > 0;
    }
    return samples > 0 ? sum / samples : 0;
}

static double level_at_standard_time(Estimates *estimates, const Curve *curve, double level,
                                     double work) {
    double share = estimates->time_share = work / CCRL_WORK,
           standard = ccrl_standard_score(level, share);
    estimates->correction = curve_elo_at(curve, standard) - curve_elo_at(curve, level);
    if (share < 1 / MOST_TIME_FACTOR || share > MOST_TIME_FACTOR)
        estimates->lack = g_strdup_printf(
            "the engine searched for %.0f%% of the standard time, which is too far off.",
            100 * share);
    return standard;
}

Estimates estimates_of(const Calibration *calibration, const RatingRun *run, const Score *score,
                       const GArray *themes, double median_ms) {
    Estimates estimates = {NO_ESTIMATE, g_new(ThemeStanding, themes->len)};
    for (guint i = 0; i < themes->len; i++)
        estimates.themes[i] = (ThemeStanding){NAN};
    if (!calibration || !estimate_check_points(calibration, run, NULL)) {
        estimates.lack =
            g_strdup(calibration ? "--maxpoint has changed the scale that was calibrated."
                                 : "this suite has no calibration; see `calibrate`.");
        return estimates;
    }
    estimates.lack = lack_of(calibration, run, score);
    Evidence evidence = evidence_of(calibration, run, score, themes);
    Mix mix = mix_of(&evidence);
    double level = level_of(&mix, score_level(score).value);
    if (calibration->scale == ELO_CCRL && !estimates.lack)
        level = level_at_standard_time(&estimates, &calibration->percent, level,
                                       median_ms * mean_speed(run->results));
    Estimate all = estimate_overall(&evidence, &mix, level, run->plan.suite->total);
    // The logarithm of a loss has no bound, and the values are no better than their analyst.
    if (score->has_values && !estimates.lack && is_above_ladder(calibration, all.elo.value))
        estimates.lack = g_strdup("it loses less than this suite can measure. Rate an engine of "
                                  "that strength with --ccrl.");
    double doubt = CORRECTION_DOUBT * estimates.correction;
    all.elo = interval_widened(all.elo, doubt, doubt);
    estimates.all = estimates.lack ? NO_ESTIMATE : all;
    for (guint i = 0; mix.count > 0 && !score->has_values && i < themes->len; i++)
        estimates.themes[i] = standing_on(&evidence, group_at(themes, i), level);
    return estimates;
}

const char *theme_verdict_name(ThemeVerdict verdict) {
    static const char *const names[] = {
        [THEME_STRENGTH] = "strength", [THEME_WEAKNESS] = "weakness"};
    return names[verdict];
}

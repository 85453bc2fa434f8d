#include "rating/calibrate/fit.h"

#include <math.h>

// Relatives predict each other too well. Without other families to test on, a curve is taken to
// miss an unrelated player by as much as the built-in curve that misses most, that of fresh.
#define UNRELATED_SCATTER 212.0

static double classic_miss(const Panel *panel, guint index) {
    return panel_player(panel, index)->classic_rating - panel_player(panel, index)->rated.elo;
}

// The shift with the least absolute error is a median, and so one of the misses.
static double best_classic_shift(const Panel *panel) {
    double best = NAN, least = INFINITY;
    for (guint candidate = 0; candidate < panel->players->len; candidate++) {
        double shift = classic_miss(panel, candidate), sum = 0;
        for (guint i = 0; i < panel->players->len; i++)
            sum += fabs(classic_miss(panel, i) - shift);
        if (sum < least) {
            least = sum;
            best = shift;
        }
    }
    return best;
}

static void count_miss(Accuracy *accuracy, const PanelFit *fit, guint index, double shift) {
    const Prediction *predicted = &fit->left_out[index];
    double miss = fabs(predicted->elo - panel_player(fit->panel, index)->rated.elo);
    double classic = classic_miss(fit->panel, index), count = ++accuracy->players;
    accuracy->inside += miss <= predicted->margin;
    accuracy->mean += (miss - accuracy->mean) / count;
    accuracy->worst = fmax(accuracy->worst, miss);
    accuracy->classic_mean += (fabs(classic) - accuracy->classic_mean) / count;
    accuracy->classic_worst =
        isnan(accuracy->classic_mean) ? NAN : fmax(accuracy->classic_worst, fabs(classic));
    accuracy->shifted_classic_mean +=
        (fabs(classic - shift) - accuracy->shifted_classic_mean) / count;
}

// Returns the root mean square error.
static double validate(PanelFit *fit) {
    const Panel *panel = fit->panel;
    double shift = best_classic_shift(panel), squares = 0;
    fit->left_out = predictor_validate(fit->predictors, panel->calibration->players);
    fit->families = g_new0(Accuracy, panel->families);
    for (guint i = 0; i < panel->players->len; i++) {
        const PanelPlayer *player = panel_player(panel, i);
        Accuracy *family = &fit->families[player->rated.family];
        family->family = player->family;
        family->predictor = fit->left_out[i].predictor->name;
        count_miss(family, fit, i, shift);
        count_miss(&fit->all, fit, i, shift);
        squares += pow(fit->left_out[i].elo - player->rated.elo, 2);
    }
    return sqrt(squares / panel->players->len);
}

static void fit_themes(const Panel *panel) {
    guint players = panel->players->len;
    g_autofree double *overall = g_new(double, players), *on_theme = g_new(double, players);
    for (guint theme = 0; theme < panel->calibration->themes->len; theme++) {
        for (guint i = 0; i < players; i++) {
            overall[i] = panel_player(panel, i)->rated.measures[MEASURE_SCORE];
            on_theme[i] = panel_player(panel, i)->theme_scores[theme];
        }
        g_array_index(panel->calibration->themes, CalibratedTheme, theme).curve =
            theme_curve_fit(overall, on_theme, players);
    }
}

PanelFit *panel_fit(Panel *panel, const Predictors *predictors, GError **error) {
    Calibration *calibration = panel->calibration;
    g_autoptr(PanelFit) fit = g_new0(PanelFit, 1);
    fit->panel = panel;
    fit->predictors = predictors;
    fit->predictor = predictor_choose(predictors, calibration->players);
    for (guint i = 0; i < predictors->count; i++) {
        Curve curve;
        fit->predictor_errors[i] =
            predictor_fit(&predictors->list[i], calibration->players, &curve);
        if (i == PREDICTOR_PERCENT)
            calibration->percent = curve;
        if (&predictors->list[i] == fit->predictor)
            calibration->whole = curve;
    }
    if (!(curve_elo_at(&calibration->percent, 1) - curve_elo_at(&calibration->percent, 0) >= 1))
        return refuse_null(error, ERROR_INPUT,
                           "these players' Elo does not rise with their score, so no curve fits; "
                           "check the names, or add players that differ more");
    // The winner's own error is flattered by having been chosen.
    calibration->whole.scatter = fmax(calibration->whole.scatter, validate(fit));
    if (panel->is_one_kind)
        calibration->whole.scatter = fmax(calibration->whole.scatter, UNRELATED_SCATTER);
    calibration->percent.scatter = fmax(calibration->percent.scatter, calibration->whole.scatter);
    fit_themes(panel);
    return g_steal_pointer(&fit);
}

void panel_fit_free(PanelFit *fit) {
    if (!fit)
        return;
    g_free(fit->left_out);
    g_free(fit->families);
    g_free(fit);
}

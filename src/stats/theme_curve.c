#include "stats/theme_curve.h"

#include "stats/numeric.h"
#include "stats/regression.h"

#include <math.h>

// Keeps the log-odds of 0% and 100% finite.
#define EDGE 0.005

static double log_odds(double share) {
    return logit_of(CLAMP(share, EDGE, 1 - EDGE));
}

ThemeCurve theme_curve_fit(const double *overall, const double *on_theme, guint players) {
    Regression line = {.inputs = 1};
    for (guint i = 0; i < players; i++) {
        // Log-odds are the less certain the nearer a score is to either end.
        double input = log_odds(overall[i]), share = logistic(log_odds(on_theme[i]));
        regression_add(&line, &input, log_odds(share), share * (1 - share));
    }
    ThemeCurve curve = {0};
    regression_solve(&line, &curve.slope);
    curve.slope = fmax(curve.slope, THEME_MIN_SLOPE);
    curve.offset = (line.output - curve.slope * line.sums[0]) / line.weight;
    for (guint i = 0; i < players; i++)
        curve.scatter += pow(on_theme[i] - theme_curve_expected(&curve, overall[i]), 2) / players;
    curve.scatter = sqrt(curve.scatter);
    return curve;
}

double theme_curve_expected(const ThemeCurve *curve, double overall) {
    return logistic(curve->offset + curve->slope * log_odds(overall));
}

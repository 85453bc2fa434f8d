// How hard a theme is: the score on it that goes with a score on the whole suite. The two are tied
// by a rising line between their log-odds. Scores are shares from 0 to 1.
#pragma once

#include <glib.h>

#define THEME_MIN_SLOPE 0.1

typedef struct {
    double offset, slope;
    double scatter; // how far players lie from the line, as a root mean square share
} ThemeCurve;

ThemeCurve theme_curve_fit(const double *overall, const double *on_theme, guint players);
double theme_curve_expected(const ThemeCurve *curve, double overall);

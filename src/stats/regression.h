// Weighted least squares whose slopes are never negative, so that the fitted function only rises.
#pragma once

#include <glib.h>

enum { REGRESSION_MAX_INPUTS = 16 };

// Starts as all zeros but for `inputs`.
typedef struct {
    guint inputs;
    double weight, output, sums[REGRESSION_MAX_INPUTS], with_output[REGRESSION_MAX_INPUTS];
    double products[REGRESSION_MAX_INPUTS][REGRESSION_MAX_INPUTS];
} Regression;

void regression_add(Regression *regression, const double *inputs, double output, double weight);
// Fills `slopes` and returns the intercept. An input whose slope would be negative gets 0.
double regression_solve(const Regression *regression, double *slopes);

#include "stats/regression.h"

#include "stats/linear.h"

#include <string.h>

// Keeps the equations solvable when inputs are constant or repeat each other.
#define RIDGE 1e-8

void regression_add(Regression *regression, const double *inputs, double output, double weight) {
    regression->weight += weight;
    regression->output += weight * output;
    for (guint i = 0; i < regression->inputs; i++) {
        regression->sums[i] += weight * inputs[i];
        regression->with_output[i] += weight * inputs[i] * output;
        for (guint j = 0; j < regression->inputs; j++)
            regression->products[i][j] += weight * inputs[i] * inputs[j];
    }
}

static void solve_without(const Regression *sums, const bool *dropped, double *slopes) {
    guint size = sums->inputs;
    double matrix[REGRESSION_MAX_INPUTS * REGRESSION_MAX_INPUTS], target[REGRESSION_MAX_INPUTS];
    for (guint i = 0; i < size; i++) {
        double mean = sums->sums[i] / sums->weight;
        target[i] = dropped[i] ? 0 : (sums->with_output[i] - mean * sums->output) / sums->weight;
        for (guint j = 0; j < size; j++) {
            double covariance = (sums->products[i][j] - mean * sums->sums[j]) / sums->weight;
            matrix[i * size + j] = (dropped[i] || dropped[j] ? 0 : covariance) + RIDGE * (i == j);
        }
    }
    if (linear_invert(matrix, size))
        linear_multiply(matrix, target, size, slopes);
    else
        memset(slopes, 0, size * sizeof *slopes);
}

double regression_solve(const Regression *regression, double *slopes) {
    bool dropped[REGRESSION_MAX_INPUTS] = {0};
    for (bool falls = true; falls;) {
        solve_without(regression, dropped, slopes);
        guint lowest = 0;
        for (guint i = 1; i < regression->inputs; i++)
            lowest = slopes[i] < slopes[lowest] ? i : lowest;
        falls = dropped[lowest] = slopes[lowest] < 0;
    }
    return (regression->output - linear_dot(slopes, regression->sums, regression->inputs)) /
           regression->weight;
}

#include "stats/numeric.h"

#include <stdlib.h>

double crossing(double (*function)(const void *data, double x), const void *data, double level,
                double inside, double outside) {
    for (int halving = 0; halving < 50 && inside != outside; halving++) {
        double middle = (inside + outside) / 2;
        *(function(data, middle) > level ? &inside : &outside) = middle;
    }
    return inside;
}

static double less_tails(G_GNUC_UNUSED const void *data, double z) {
    return -erfc(z / G_SQRT2);
}

double two_sided_z(double alpha) {
    return crossing(less_tails, NULL, -alpha, 10, 0);
}

static int by_value(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double median_sorting(double *values, size_t count) {
    qsort(values, count, sizeof *values, by_value);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

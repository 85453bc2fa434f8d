// Counts of whole numbers. Its size depends on how many differ, not on how many there are.
#pragma once

#include <glib.h>

typedef struct {
    guint value;
    guint64 count;
} Bin;

// Starts as {0}.
typedef struct {
    GArray *bins; // Bin, by rising value; NULL while empty
} Histogram;

// NaN where there are too few values.
typedef struct {
    guint64 count, total;
    double min, median, max, mean;
    double deviation; // the sample standard deviation
} Spread;

void histogram_add(Histogram *histogram, guint value);
void histogram_clear(Histogram *histogram);
Spread histogram_spread(const Histogram *histogram);

static inline guint histogram_size(const Histogram *histogram) {
    return histogram->bins ? histogram->bins->len : 0;
}

static inline Bin *histogram_bin(const Histogram *histogram, guint index) {
    return &g_array_index(histogram->bins, Bin, index);
}

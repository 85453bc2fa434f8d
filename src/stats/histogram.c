#include "stats/histogram.h"

#include <math.h>

void histogram_add(Histogram *histogram, guint value) {
    if (!histogram->bins)
        histogram->bins = g_array_new(FALSE, FALSE, sizeof(Bin));
    guint index = 0;
    while (index < histogram_size(histogram) && histogram_bin(histogram, index)->value < value)
        index++;
    if (index == histogram_size(histogram) || histogram_bin(histogram, index)->value != value)
        g_array_insert_vals(histogram->bins, index, &(Bin){value, 0}, 1);
    histogram_bin(histogram, index)->count++;
}

void histogram_clear(Histogram *histogram) {
    g_clear_pointer(&histogram->bins, g_array_unref);
}

// The value that `rank` others precede.
static double value_at(const Histogram *histogram, guint64 rank) {
    const Bin *bin = histogram_bin(histogram, 0);
    for (; rank >= bin->count; bin++)
        rank -= bin->count;
    return bin->value;
}

Spread histogram_spread(const Histogram *histogram) {
    guint64 count = 0, total = 0;
    for (guint i = 0; i < histogram_size(histogram); i++) {
        const Bin *bin = histogram_bin(histogram, i);
        count += bin->count;
        total += bin->count * bin->value;
    }
    if (count == 0)
        return (Spread){0, 0, NAN, NAN, NAN, NAN, NAN};
    double mean = (double)total / (double)count, squares = 0;
    for (guint i = 0; i < histogram_size(histogram); i++) {
        const Bin *bin = histogram_bin(histogram, i);
        squares += (double)bin->count * pow(bin->value - mean, 2);
    }
    return (Spread){
        .count = count,
        .total = total,
        .min = value_at(histogram, 0),
        .median = (value_at(histogram, (count - 1) / 2) + value_at(histogram, count / 2)) / 2,
        .max = value_at(histogram, count - 1),
        .mean = mean,
        .deviation = sqrt(squares / (double)(count - 1)),
    };
}

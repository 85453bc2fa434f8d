// The middle of a list of numbers.
#pragma once

#include <stddef.h>

// Leaves the values, of which there is at least one, in rising order.
double median_sorting(double *values, size_t count);

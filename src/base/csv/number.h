// Numbers as spreadsheets write them. "1,000" has a value by both readings.
#pragma once

#include <stdbool.h>

// Empty, or the dash or "n/a" that rating programs and spreadsheets write for no number.
bool csv_number_is_absent(const char *cell);
// The value if a '.' or ',' is the decimal sign; else NaN.
double csv_number_decimal(const char *cell);
// The value if the digits stand in groups of three, as in "1,234.5" or "1 234"; else NaN.
double csv_number_grouped(const char *cell);

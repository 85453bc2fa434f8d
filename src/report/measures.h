// What a rating curve may know about a run.
#pragma once

#include "report/summary.h"

// Fills MEASURE_COUNT numbers from a summary whose results are added up.
void measures_of(const Summary *summary, double *measures);

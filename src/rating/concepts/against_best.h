// One player's concepts: its weights, and how its moves differ from the suite's best moves.
#pragma once

#include "rating/concepts/diagnosis.h"

// Every shallow search differs from the best moves, so only a weight gives a verdict. The examples
// point into the run, and into `*best_moves`, which is the caller's to free.
Diagnosis diagnosis_against_best(const RatingRun *run, GArray **best_moves);

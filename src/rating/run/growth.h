// Lets --resume go on with more positions or epochs than the run file was started with.
#pragma once

#include "job/resume.h"
#include "rating/run/run.h"

// `plan` is the larger run's, and is borrowed.
Growth rating_growth(const RatingPlan *plan);

// What a match is played with where the user did not say: the defaults, or what --resume finds.
#pragma once

#include "job/job.h"
#include "match/settings.h"

// Fills in the number of games, the openings, the engines' limit and the run file to resume.
void match_fill_in(MatchSettings *settings, JobOptions *options);

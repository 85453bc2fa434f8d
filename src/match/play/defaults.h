// What a match is played with where the user did not say: the defaults, or what --resume finds.
#pragma once

#include "job/job.h"
#include "match/settings.h"

// Fills in the number of games, the openings and the engines' limit. Returns the run file that
// --resume takes up, newly allocated; or NULL.
char *match_fill_in(MatchSettings *settings, const JobOptions *options);

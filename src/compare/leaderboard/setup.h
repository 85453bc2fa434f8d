// What was run for a row of a leaderboard, in a form that can be published.
#pragma once

#include "rating/summary/run_files.h"

// The texts are owned. The first three are a language model's, and NULL where they are not known.
typedef struct {
    char *version, *effort, *prompt;
    char *conditions; // the summary's, with those three
    char *date;
    GPtrArray *commands; // that make the run again, and then any games
} Setup;

// Also applies privacy.h to the summary's player and conditions. It must still have its results.
Setup setup_of(Summary *summary);
void setup_clear(Setup *setup);
void setup_add_ladder(Setup *setup, const RunHeader *match);

// The command of `report` that scores runs in that way, newly allocated; or NULL.
char *setup_rescoring_command(const Rescoring *rescoring);

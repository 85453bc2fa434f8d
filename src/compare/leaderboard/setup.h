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

// Also takes the folders of absolute paths, and what looks like a secret, out of the summary's
// player and conditions. It must still have its results.
Setup setup_of(Summary *summary);
void setup_clear(Setup *setup);
void setup_add_ladder(Setup *setup, const RunHeader *match);

// These are newly allocated. The command of `report` that scores runs in that way; or NULL.
char *setup_rescoring_command(const Rescoring *rescoring);
// One line without such folders and secrets.
char *setup_public_text(const char *text);

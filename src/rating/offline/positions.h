// A suite's positions as a chat model is asked them, for those who ask it themselves.
#pragma once

#include "player/settings.h"
#include "suite/suite.h"

typedef struct {
    const Suite *suite;
    const SuiteItem *item;
    char *id;       // as in a file of replies: no other position has it
    char **prompts; // one, or one for each move of a puzzle's solver
} PromptedPosition;

// A new array of PromptedPosition, which borrows from `suite`. Of the settings, `prompt` and
// `position_as` count.
GArray *prompted_positions_new(Suite *suite, const LlmSettings *settings, GError **error);

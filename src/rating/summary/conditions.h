// The conditions of a run in words: the settings that decide its answers.
#pragma once

#include "rating/run/run.h"

// "Hash: 32, Threads: 1, time/pos: 0.074s", or a model's settings. Newly allocated.
// Where the first position has a history, they say whether a model was shown it.
char *conditions_text(const PlayerInfo *player, const SuiteItem *first);
// Adds a sentence for each difference but the program or model, in which players are meant to
// differ.
void conditions_compare(const RatingRun *first, const RatingRun *second, GStrvBuilder *sentences);

// What one reply earns, outside any run: for training, and for other evaluation tools.
#pragma once

#include "rating/run/result.h"

typedef struct {
    Position position; // that the reply is to
    Answer *answer;
    int points, max_points;
    double loss; // in percent; NaN without a value table
    bool is_best;
    bool is_cut_off; // as its finish_reason says or, without one, as its text looks
    bool goes_on;    // a puzzle's move is right, and it earns nothing until its last one is too
} Reward;

// `request` is JSON: a listed position with "reply", and perhaps "finish_reason" and "step".
Reward *reward_new(const char *request, GError **error);
void reward_free(Reward *reward);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reward, reward_free)

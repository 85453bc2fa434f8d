// One player's answers to one position: one for each epoch that has been played. They tell less
// than as many answers to different positions would, so every interval counts them as one.
#pragma once

#include "rating/run/result.h"

typedef struct {
    const Result *const *results;
    guint count;
} Answers;

// Steps through the positions of `results`, which are in task order. Start with zeroed `answers`.
bool answers_next(const GPtrArray *results, Answers *answers);

static inline const SuiteItem *answers_item(const Answers *answers) {
    return &answers->results[0]->item;
}

double answers_points(const Answers *answers);
guint answers_best(const Answers *answers);

// Each answer with a move votes for it, or for its whole line in a puzzle.
typedef struct {
    const Result *winner; // the earliest of those that tie; the first answer when none has a move
    double points;        // the mean of those that tie
} Vote;

Vote answers_vote(const Answers *answers);
// Whether the two have the same outcome and moves.
bool results_agree(const Result *first, const Result *second);

// The kinds of blunder that a player makes on a suite of values, and its worst ones.
#pragma once

#include "rating/run/result.h"

enum { WORST_BLUNDERS = 6 };

// A blunder is of the first kind that fits.
typedef enum {
    BLUNDER_ILLEGAL,
    BLUNDER_MATE_ALLOWED,
    BLUNDER_MATE_MISSED,
    BLUNDER_HANGING,
    BLUNDER_CAPTURE_MISSED,
    BLUNDER_OTHER,
    BLUNDER_KINDS,
} BlunderKind;

typedef struct {
    guint counts[BLUNDER_KINDS];
    // Legal moves in different positions, the greatest loss first. NULL ends them.
    const Result *worst[WORST_BLUNDERS + 1];
} Blunders;

// `results` hold Result, in task order, and are borrowed.
Blunders blunders_of(const GPtrArray *results);

BlunderKind blunder_kind(const Result *blunder);
// "mate_allowed", and "a mate allowed".
const char *blunder_id(BlunderKind kind);
const char *blunder_title(BlunderKind kind);
// The id of its kind, or NULL when it is no blunder.
const char *blunder_id_of(const Result *result);
// The analyst's reply to the move that was played, or MOVE_NONE.
Move blunder_refutation(const Result *blunder);

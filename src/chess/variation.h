// An engine's line of play, read from its text as far as it is legal.
#pragma once

#include "chess/notation.h"

enum { VARIATION_MAX_PLIES = 256 };

typedef struct {
    Position start, end;
    guint length;
    Move moves[VARIATION_MAX_PLIES];
    MoveText illegal; // the move that follows them, if it is illegal; else ""
} Variation;

// Reads coordinates or SAN, with or without move numbers, up to the first word that is no move.
// `text` may be NULL.
Variation variation_read(const Position *start, const char *text);
// The first move of that variation, or MOVE_NONE.
Move variation_first_move(const Position *start, const char *text);

// Newly allocated, and NULL when it is empty. The first reads back as the same variation.
char *variation_coordinates(const Variation *variation);
char *variation_san(const Variation *variation);

// Concepts: the features of a board that evaluation functions have a term for. docs/compare.md
// defines each in a sentence.
#pragma once

#include "chess/position.h"

enum { CONCEPT_COUNT = 11 };

typedef struct {
    int of[CONCEPT_COUNT];
} ConceptValues;

// How much of each concept the mover has after the legal `move`, less its opponent.
ConceptValues concepts_after(const Position *position, Move move);

// "passed-pawns", and "passed pawns".
const char *concept_id(int concept);
const char *concept_name(int concept);

// -1 when no concept has that id.
int concept_from_id(const char *id);
// Whether it follows from captures, and so from how far a search sees.
bool concept_is_tactical(int concept);

typedef enum { PHASE_OPENING, PHASE_MIDDLEGAME, PHASE_ENDGAME, PHASE_COUNT } Phase;

// By the pieces that are left.
Phase phase_of(const Position *position);
const char *phase_name(Phase phase);

// The rating at which a player's results on rated puzzles are most likely, when it solves a puzzle
// as often as Elo's formula says that it would beat a player of the puzzle's rating.
#pragma once

#include "stats/share.h"

#include <glib.h>

typedef struct {
    double rating;
    double solved; // the share of the tries, from 0 to 1
} PuzzleResult;

// `results` holds a PuzzleResult for each puzzle, which counts once however often it was tried.
// With every puzzle solved, or none, the rating is infinite.
Interval puzzle_rating_of(const GArray *results);

// Judges an EPD line's claim of a mate (dm), where the mate is short enough to search for.
#pragma once

#include "suite/collector.h"

// Warns if `claim` is no number, or is false of the position or of a move in `best`. A negative
// claim says that the side to move is mated. Gives the number, or 0.
int mate_claim_judge(const Reading *reading, const SuiteItem *item, const PointTable *best,
                     const char *claim);

// Each move more takes about a hundred times as long.
enum { MATE_SEARCH_MOVES = 3 };

// Whether `move` mates within so many moves, at most MATE_SEARCH_MOVES. For a negative number,
// whether it holds out so long.
bool mate_claim_is_kept(const Position *position, Move move, int moves);

// Which moves are legal.
#pragma once

#include "chess/position.h"

// No position with possible material has more than 218 moves.
enum { MOVES_MAX = 256 };

typedef struct {
    int count;
    Move moves[MOVES_MAX];
} MoveList;

// The order (by origin, target, then promotion) is fixed: seeded random choices depend on it.
void moves_generate(const Position *position, MoveList *list);
int moves_count(const Position *position);
bool moves_exist(const Position *position);

// Takes any 16-bit value.
bool move_is_legal(const Position *position, Move move);

// The legal move that `seed` picks, or MOVE_NONE when there is none.
Move moves_pick(const Position *position, uint64_t seed);

static inline bool position_is_mate(const Position *position) {
    return position_in_check(position) && !moves_exist(position);
}

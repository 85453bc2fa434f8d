// A game: a start position, the moves since, and the endings that the board itself decides.
#pragma once

#include "chess/position.h"

#include <glib.h>

typedef struct Game Game;

typedef enum {
    ENDING_UNKNOWN, // also while the game goes on
    ENDING_CHECKMATE,
    ENDING_STALEMATE,
    ENDING_DEAD_MATERIAL,
    ENDING_FIFTY_MOVES,
    ENDING_REPETITION, // the third time
    ENDING_TIME,       // the clock ran out
    ENDING_RESIGNATION,
    ENDING_FORFEIT, // no legal move was given
    ENDING_CRASH,
    ENDING_TIMEOUT, // no reply came, although no clock ran out
    ENDING_MOVE_CAP,
    ENDING_ADJUDICATION,
    ENDING_COUNT,
} Ending;

Game *game_new(const Position *start);
Game *game_copy(const Game *game);
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

// `move` must be legal.
void game_push(Game *game, Move move);
void game_pop(Game *game);

guint game_plies(const Game *game);
Move game_move_at(const Game *game, guint ply);
// The position after `ply` moves, and the current one. Borrowed until the game changes.
const Position *game_position_at(const Game *game, guint ply);
const Position *game_position(const Game *game);

// How the board itself ends the game; 0 while it goes on.
Ending game_ending(const Game *game);
// False when `color` could not mate by any series of legal moves, judged by material alone.
bool game_can_mate(const Position *position, Color color);

// "1. e4 e5 2. Nf3", or "12... Nf6 13. c4" when Black starts; on one line, newly allocated.
char *game_movetext(const Game *game);

// A game with the values of its moves: a record of `review`. It is small, since all are held.
#pragma once

#include "chess/played.h"
#include "job/record.h"

typedef struct {
    Move played; // MOVE_NONE for the illegal move that forfeits a game
    bool counts; // it is neither from the book nor forced, and so the rest is set once it is valued
    Move best, reply; // the reply is to `played`, or MOVE_NONE
    gint16 value, best_value;
} ReviewedMove;

typedef struct {
    Record record;
    guint number;         // among the games of the files, from 1
    const char *names[2]; // by colour; interned
    Position start;
    GArray *moves; // ReviewedMove
} ReviewedGame;

// With no values yet.
ReviewedGame *reviewed_game_new(const PlayedGame *played, const char *const names[2], guint number);
void reviewed_game_free(ReviewedGame *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReviewedGame, reviewed_game_free)

// Decoding checks every move.
extern const RecordFormat reviewed_game_format;

static inline ReviewedMove *reviewed_move(const ReviewedGame *game, guint ply) {
    return &g_array_index(game->moves, ReviewedMove, ply);
}

static inline const char *reviewed_mover(const ReviewedGame *game, guint ply) {
    return game->names[(game->start.turn + ply) % 2];
}

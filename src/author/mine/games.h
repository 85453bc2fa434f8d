// Where mined positions come from: games that the engines play, or those of PGN files.
#pragma once

#include "author/mine/engines.h"
#include "chess/pgn/reader.h"

// The seed of game `number`. It is a SHA-256 hash, so games give no shortcut to `seed`.
guint64 mine_game_seed(guint64 seed, guint number);

typedef struct {
    guint plies;
    int tries;     // how many pairs of scouts may play on
    int draw_from; // the first move at which a level game may be given up
} GameLength;

// A quick game among the scouts, cut short once it is decided.
Game *mine_game_play(MineWorker *worker, guint64 game_seed, const GameLength *length,
                     GError **error);

// Each file is opened when its turn comes.
typedef struct {
    const char *const *paths; // those not yet opened; NULL-terminated and borrowed
    PgnReader *reader;        // or NULL; the owner frees it
    guint bad_games;
} GameFiles;

// The next `count` Games, or as many as are left. Unreadable games are left out with a warning.
GPtrArray *game_files_read(GameFiles *files, guint count, GError **error);

// SHA-256 of the games' moves, newly allocated.
char *games_digest(const GPtrArray *games);

// Where mined positions come from: games that the engines play, or those of PGN files.
#pragma once

#include "author/mine/engines.h"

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

typedef struct GameFiles GameFiles;

// `paths` is NULL-terminated and borrowed. Each file is opened when its turn comes.
GameFiles *game_files_new(const char *const *paths);
void game_files_free(GameFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GameFiles, game_files_free)

// The next `count` Games, or as many as are left. Unreadable games are left out with a warning.
GPtrArray *game_files_read(GameFiles *files, guint count, GError **error);

// SHA-256 of the games' moves, newly allocated.
char *games_digest(const GPtrArray *games);

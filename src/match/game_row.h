// A game with its players, as a match's run file, PGN or a games CSV gives it.
#pragma once

#include "base/error.h"
#include "chess/played.h"

enum { NO_PAIR = -1, NO_FIRST = -1 };

typedef enum {
    GAME_COUNTS,
    GAME_VOID,   // it is unfinished, or a rung of the ladder failed in it
    GAME_REPEAT, // of an earlier game of its file
    GAME_COPY,   // of a game of an earlier file
} GameEvidence;

// Everything is borrowed until the callback returns.
typedef struct {
    guint number;         // from 0: the task, or the count of earlier rows
    const char *id;       // the game_id of a CSV
    const char *names[2]; // by colour; printable, and different for different players
    gint64 pair;          // shared by the two games that two players have on an opening; or NO_PAIR
    bool is_pair_guessed; // from the round and the position, in another program's PGN
    // Only a void one may lack a result. It has no moves when a CSV's transcript is unreadable.
    const PlayedGame *played;
    guint length;          // in moves, the opening's included
    guint moves[2];        // how many each colour chose
    double seconds;        // 0 when unknown
    const char *date;      // as in PGN, or NULL
    const char *clocks[2]; // by colour; as in PGN, or NULL
    bool is_agent[2];      // by colour: a language model in agent mode
    bool engine_fault;     // the side to move is an engine, and crashed, hung or broke the rules
    const char *round;     // as in PGN, or NULL
    int first; // the colour of its match's first player as far as this game tells, or NO_FIRST
    const char *seed; // of its match, if a random mover plays; else NULL
    guint file;       // among those that are read, from 0
    GameEvidence evidence;
    guint64 fingerprint; // see match/seen_games.h
} GameRow;

// Return false, with `error` set, to stop.
typedef bool (*GameRowFunc)(const GameRow *row, void *data, GError **error);

// The game of a PGN text, with the ending that the board or this program's tags give it. `tags` may
// be NULL.
PlayedGame *game_row_played(const Game *game, GHashTable *tags, GameResult result);
// Sets `pair`, `date`, `clocks`, `round`, `first` and `seed`.
void game_row_read_tags(GameRow *row, GHashTable *tags);
// Sets `length` and `moves` from `played`.
void game_row_count_moves(GameRow *row);
// A hash of the start position and the first `plies` moves.
guint64 game_hash(const Game *game, guint plies);
// The game with its tags. Newly allocated.
char *game_row_pgn(const GameRow *row, bool with_comments);

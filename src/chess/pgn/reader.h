// Streams the games of a PGN file as programs and people write it. Only the main line is kept:
// comments, variations, glyphs, malformed tags and prose between games are passed over, and a game
// ends at a null move. In a list without tags or move numbers, each line is a game.
#pragma once

#include "base/text_file.h"
#include "chess/played.h"

enum {
    PGN_MAX_TAG_BYTES = 1 << 20, // all of a game's tags together
    PGN_MAX_PLIES = 20000,       // more than the rules allow
};

typedef struct {
    Game *game;
    GHashTable *tags;  // see pgn_tag
    GameResult result; // after the moves, else from the Result tag
    guint line;        // where the game starts, from 1
    bool is_forfeit;   // the loser's last move was illegal, and is not in `game`
    guint book_plies;  // its first moves that have the comment {book}
} PgnGame;

// The value of the tag whose name in lower case is `name`. `tags` may be NULL.
const char *pgn_tag(GHashTable *tags, const char *name, const char *fallback);

typedef enum {
    PGN_GAME,
    PGN_BAD_GAME, // the error has file, line and cause; the next call goes on after that game
    PGN_END,
    PGN_FAILED, // the error says why nothing more can be read
} PgnStatus;

typedef struct PgnReader PgnReader;

typedef enum {
    PGN_FOR_MOVES,
    PGN_FOR_LAST_POSITION, // a null move makes a game bad, and bare moves on several lines are one
    PGN_FOR_RESULT,        // a game that its loser ends with an illegal move is not bad
} PgnUse;

// Takes over `file`. NULL when that is.
PgnReader *pgn_reader_new(TextFile *file, PgnUse use);
void pgn_reader_free(PgnReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PgnReader, pgn_reader_free)

// With PGN_GAME, `*game` is borrowed until the next call.
PgnStatus pgn_reader_next(PgnReader *reader, const PgnGame **game, GError **error);

// The first game in `text`, which may be bare moves. `start` is its position unless it has a FEN
// tag. Text without a game is an error. `*tags`, unless `tags` is NULL, gets a new reference.
Game *pgn_parse(const char *text, const char *name, const Position *start, GHashTable **tags,
                GError **error);
// Plays all of `text`, which is one game's moves, or else nothing. The error names no place.
bool pgn_play_moves(Game *game, const char *text, GError **error);
// Whether some word of the text is written like a move.
bool pgn_text_has_moves(const char *text);

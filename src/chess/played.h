// A game as it was played: its moves, what each took, and how it ended.
#pragma once

#include "chess/answer.h"
#include "chess/game.h"

typedef enum { RESULT_NONE, RESULT_WHITE_WINS, RESULT_BLACK_WINS, RESULT_DRAW } GameResult;

// What the player said about one move. All zero for a move of the opening.
typedef struct {
    bool has_score;
    int score; // for the side that moved, as in Answer
    int depth;
    gint64 time_ms;
} MoveNote;

// What a language model was told and said about one move.
typedef struct {
    guint ply;
    GPtrArray *messages; // owned: Message
} MoveTranscript;

typedef struct {
    Game *game;
    guint opening_plies; // the first moves, which no player chose
    GArray *notes;       // MoveNote, one for each ply
    GameResult result;
    Ending ending;
    Outcome failure; // how the side to move failed; OUTCOME_MOVE when it did not
    char *detail;    // about that failure, or NULL
    Effort sides[2]; // by colour; an engine's illegal move is a try too
    gint64 time_ms[2];
    GArray *transcripts; // MoveTranscript
} PlayedGame;

// Copies `opening`.
PlayedGame *played_new(const Game *opening);
void played_free(PlayedGame *played);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlayedGame, played_free)

// `move` must be legal.
void played_push(PlayedGame *played, Move move, MoveNote note);
// Ends the game if the board decides it, and says whether it does.
bool played_end_by_rule(PlayedGame *played);

// Whether the result and the ending fit each other and the last position.
bool played_is_consistent(const PlayedGame *played);

static inline const MoveNote *played_note(const PlayedGame *played, guint ply) {
    return &g_array_index(played->notes, MoveNote, ply);
}

// "White resigns", "Draw by stalemate", "Black crashed: …". One line, newly allocated.
char *played_describe(const PlayedGame *played);

// What follows the player's name when it gave no move: "resigns", "crashed: …". Newly allocated.
char *played_describe_failure(const Answer *answer);
// How such an answer ends a game.
Ending ending_of_failure(const Answer *answer);

static inline GameResult result_win_for(Color color) {
    return color == WHITE ? RESULT_WHITE_WINS : RESULT_BLACK_WINS;
}

// 0, 1 or 2: what `color` takes from a finished game.
static inline int result_half_points(GameResult result, Color color) {
    return result == RESULT_DRAW ? 1 : result == result_win_for(color) ? 2 : 0;
}

// "*", "1-0", "0-1" or "1/2-1/2".
const char *result_text(GameResult result);
// Also takes the usual other spellings, such as "½-½" and "0.5-0.5".
bool result_parse(const char *text, GameResult *result);

// The name in run files and reports, such as "fifty_moves".
const char *ending_name(Ending ending);
// ENDING_UNKNOWN for any other text.
Ending ending_from_name(const char *name);
// The value of PGN's Termination tag.
const char *ending_termination(Ending ending);

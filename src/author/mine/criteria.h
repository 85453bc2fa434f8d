// What makes a position worth asking: tests of the board, which are free, and of an analysis.
#pragma once

#include "chess/answer.h"
#include "chess/game.h"
#include "chess/moves.h"
#include "suite/themes/rules.h"

enum { MINE_LINES = 10, THEME_RECAPTURE = 6 };

// Why an analysis fails, in the order of the tests.
typedef enum {
    VERDICT_KEPT,
    VERDICT_NO_LINES,
    VERDICT_DECIDED,
    VERDICT_MOVE_CHANGED,
    VERDICT_SMALL_GAP,
    VERDICT_TACTICAL,
    VERDICT_COUNT,
} Verdict;

// All in centipawns, but for `max_gain` in pawns.
typedef struct {
    int max_score; // either way
    int min_gap;   // between the best move and the second
    int max_gap;   // beyond it the move is a tactic or the only defence
    int max_gain;  // material that the best line wins
} Criteria;

// The themes of which `move` would be a clear example after `ply` moves of `game`.
ThemeSet criteria_move_themes(const Game *game, guint ply, Move move);

// Lists the legal moves. False in check, with too few moves, or after so many plies without a
// capture or pawn move that the fifty-move rule, which EPD leaves out, could play a part.
bool criteria_list_moves(const Position *position, int min_moves, int max_quiet_plies,
                         MoveList *list);

// The themes of all legal moves there; none when the position is in check, lopsided, short of
// moves or in the middle of a fight.
ThemeSet criteria_position_themes(const Game *game, guint ply);

// Judges an answer of at least two lines, whose best move should be `move`, played for `themes`.
Verdict criteria_judge(const Position *position, const Answer *answer, Move move, ThemeSet themes,
                       const Criteria *criteria);

// Whether a line that is mated, or nearly, would squeeze the points of the sound moves together.
bool criteria_is_flat(const Answer *answer);

// The name in reports: "kept", "no_lines", …
const char *verdict_name(Verdict verdict);

// None of an engine that went on to fail.
static inline guint trusted_line_count(const Answer *answer) {
    return answer->outcome == OUTCOME_MOVE ? answer_line_count(answer) : 0;
}

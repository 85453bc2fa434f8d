// The referee: asks for moves, keeps the clocks and decides how a game ends.
#pragma once

#include "chess/played.h"
#include "run/job.h"

// Zero turns a rule off, so {0} is plain chess without a clock.
typedef struct {
    gint64 clock_ms, increment_ms;
    int clock_moves;  // the clock gains clock_ms again after this many moves
    gint64 margin_ms; // a move may overstep the clock by this much
    int max_moves;    // drawn when each side has made this many moves after the opening
    // Won when both players' scores give one side win_score for win_moves moves each in a row.
    int win_score, win_moves;
    // Drawn when they stay within draw_score for draw_moves moves each, from move draw_after on.
    int draw_score, draw_moves, draw_after;
} Rules;

typedef struct {
    guint player; // the index among the job's players
    Limit limit;  // for each move; usually the PlayerSpec's
} Seat;

// Plays a whole game from `opening`; `seats` is by colour. The two may be the same player. NULL
// only when the surroundings fail: whatever a player does wrong loses it the game.
PlayedGame *referee_play(Crew *crew, const Seat seats[2], const Game *opening, const Rules *rules,
                         guint64 seed, GError **error);

// The same a move at a time, for a caller that has more to do between the moves.
typedef struct Referee Referee;

Referee *referee_new(const Game *opening, const Rules *rules, guint64 seed);
void referee_free(Referee *referee);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Referee, referee_free)

// Borrowed. The game goes on while its result is RESULT_NONE.
const PlayedGame *referee_game(const Referee *referee);
// What to ask the side to move, whose own limit is `limit`.
Request referee_request(Referee *referee, const Limit *limit);
void referee_judge(Referee *referee, const Answer *answer);
// Takes back moves of an unfinished game, but none of the opening; false when there are too few.
bool referee_take_back(Referee *referee, guint plies);

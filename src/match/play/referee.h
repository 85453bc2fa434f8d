// The referee: asks for moves, keeps the clocks and decides how a game ends.
#pragma once

#include "chess/played.h"
#include "job/worker.h"
#include "match/play/rules.h"

typedef struct {
    guint player; // the index among the job's players
    Limit limit;  // for each move; usually the PlayerSpec's
} Opponent;

typedef struct Referee Referee;

// Plays a whole game from `opening`; `opponents` is by colour. The two may be the same player. NULL
// only when the surroundings fail: whatever a player does wrong loses it the game.
PlayedGame *referee_play(Worker *worker, const Opponent opponents[2], const Game *opening,
                         const Rules *rules, guint64 seed, GError **error);

// The same a move at a time, for a caller that has more to do between the moves.
Referee *referee_new(const Game *opening, const Rules *rules, guint64 seed);
// Takes up an unfinished game, with the time that its moves have used.
Referee *referee_resume(const PlayedGame *played, const Rules *rules, guint64 seed);
void referee_free(Referee *referee);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Referee, referee_free)

// Borrowed. The game goes on while its result is RESULT_NONE.
const PlayedGame *referee_game(const Referee *referee);
// What to ask the side to move, whose own limit is `limit`.
Request referee_request(Referee *referee, const Limit *limit);
void referee_judge(Referee *referee, const Answer *answer);
// Plays on to the end, or until the surroundings fail.
bool referee_finish(Referee *referee, Worker *worker, const Opponent opponents[2], GError **error);
// Frees the referee, and gives its game.
PlayedGame *referee_release(Referee *referee);
// Takes back moves of an unfinished game, but none of the opening; false when there are too few.
bool referee_take_back(Referee *referee, guint plies);

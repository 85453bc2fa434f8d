// A player's way on the ladder: which rung it meets in each pair of games, and when it has played
// enough. Each choice follows from a fixed number of earlier games, so -j changes none.
#pragma once

#include "base/pool.h"
#include "stats/games/anchored.h"

enum { CLIMB_MAX_GAMES_AT_ONCE = 8 };

typedef struct Climb Climb;

// `elos` is by player: NaN for the climber, who is player 0, and then the rungs' in rising order.
// `precision` is the margin at which to stop, or 0.
Climb *climb_new(const double *elos, guint players, guint games, double precision);
void climb_free(Climb *climb);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Climb, climb_free)

// As a job's `next`.
Next climb_next(const Climb *climb, guint game);
// The opponent in a game that climb_next has started. Any thread may ask.
guint climb_rung(const Climb *climb, guint game);
// Games come in their order. `half_points` are the climber's, or negative for a game that is no
// evidence, whose pair then tells nothing.
void climb_add(Climb *climb, guint rung, int half_points);
// From the whole pairs so far.
Interval climb_rating(const Climb *climb);

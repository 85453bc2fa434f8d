// Counts games into a MatchSummary.
#pragma once

#include "match/game_row.h"
#include "match/summary.h"

typedef struct Tally Tally;

Tally *tally_new(MatchSummary *summary);
void tally_free(Tally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tally, tally_free)

// Adds the player if need be. In a pairing, a player who was announced before the games stands
// before one who was announced later or never; else the one who has White first does.
MatchPlayer *tally_announce(Tally *tally, const char *name);
// NULL for a player who was neither announced nor in a game.
MatchPlayer *tally_find(const Tally *tally, const char *name);

// Runs a test on the pairs to come. One that `stops` does so as the match did, and no later game
// counts.
void tally_test(Tally *tally, const SprtPlan *plan, bool stops);

// No pair of games spans two files.
void tally_add(Tally *tally, const GameRow *row);

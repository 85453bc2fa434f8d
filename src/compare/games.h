// The games that decide a comparison: a match of the second player against the first, stored after
// the positions in their run file.
#pragma once

#include "job/job.h"
#include "match/summary.h"
#include "rating/run/run.h"
#include "stats/paired.h"

// As many as take four times the searches that two players make in the plan's positions.
guint duel_default_games(const RatingPlan *plan);
// The most games that the run at `path` was planned with.
guint duel_stored_games(const char *path);
// The test for at most so many games. It looks for the least lead that they show nine times in ten.
SprtPlan duel_test(guint games);
// Plays up to the plan's `games`. `path` is the run file of the positions.
JobResult *duel_play(PlayerSpec *const players[2], const RatingPlan *plan, const char *path,
                     JobOptions options, GError **error);

typedef struct {
    MatchSummary *match; // owned; NULL without games
    bool is_finished;
    Interval elo; // the second player's lead; the interval allows for the early stop
    PairedVerdict verdict;
} Duel;

// Leaves `duel` without games unless the file of one run has some against the other's player.
bool duel_load(const RatingRun *first, const RatingRun *second, Duel *duel, GError **error);
// What the pairs of games in `score` come to.
void duel_judge(const MatchScore *score, Duel *duel);

// The order of a leaderboard's runs, and which of them the data cannot separate.
#pragma once

#include "compare/leaderboard/setup.h"
#include "match/summary.h"

typedef struct {
    Summary *summary; // its run has no results left, to save memory
    GArray *marks;    // see marks_of
    Setup setup;
    MatchSummary *games; // its player's on the ladder, or NULL
    guint rank;          // from 1
    bool is_on_frontier; // it has a cost, and no other run outdoes it
} RankedRun;

// What each position earned: all of a run's results that a paired test needs.
GArray *marks_of(const GPtrArray *results);
bool marks_share_positions(const GArray *first, const GArray *second);

// Sorts the RankedRuns. They share a rank as long as none is significantly better than another.
void ranks_assign(GArray *runs);
// Or else they follow the score.
bool ranks_follow_elo(const GArray *runs);

static inline bool ranked_run_is_model(const RankedRun *run) {
    return run->summary->run->player.kind == PLAYER_LLM;
}

static inline Interval ranked_run_games_elo(const RankedRun *run) {
    return run->games ? run->games->rated->rating : NO_INTERVAL;
}

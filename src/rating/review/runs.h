// A run file of `review`, as a RatingRun for each player. Those are large, and made one at a time.
#pragma once

#include "rating/review/game.h"
#include "rating/run/run.h"

typedef struct {
    const char *name; // interned
    guint moves;      // that count, in all the games of the whole run
} ReviewedPlayer;

typedef struct {
    char *path;
    PlayerInfo analyst;
    const char *created; // interned
    guint expected;      // games
    GPtrArray *games;    // ReviewedGame, in their order
    GArray *players;     // ReviewedPlayer: those with a valued move, the most moves first
} Review;

Review *review_load(const char *path, GError **error);
void review_free(Review *review);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Review, review_free)

// The moves of that player as its answers. A table has only the best move and the played one.
RatingRun *review_run_of(const Review *review, guint player);

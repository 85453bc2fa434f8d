#include "match/play/climb.h"

#include <math.h>

// What some whole pairs of games have shown.
typedef struct {
    guint8 rung; // the player most likely stands between this one and the next
    bool is_enough;
} Finding;

struct Climb {
    double *elos;
    guint players;
    double precision;
    GArray *pairings;      // ScoredPairing, for each rung
    Finding *findings;     // after 0, 1, 2… pairs; each is written once
    guint games;           // taken so far
    int first_half_points; // of the pair under way
    Interval rating;
};

// The middle of what is still possible: at first that halves the ladder, later it is the rating.
static void take_stock(Climb *climb) {
    g_autofree Interval *ratings = anchored_ratings(climb->pairings, climb->elos, climb->players);
    Interval rating = climb->rating = ratings[0];
    double bottom = climb->elos[1], top = climb->elos[climb->players - 1];
    // An even score puts it right on a rung, and rounding errors must not choose the side.
    double middle = round((fmax(rating.low, bottom) + fmin(rating.high, top)) / 2);
    Finding *finding = &climb->findings[climb->games / 2];
    finding->rung = 1;
    while (finding->rung + 2U < climb->players && climb->elos[finding->rung + 1] < middle)
        finding->rung++;
    bool is_off_ladder = rating.high < bottom || rating.low > top;
    finding->is_enough =
        climb->precision > 0 && (is_off_ladder || interval_margin(rating) <= climb->precision);
}

Climb *climb_new(const double *elos, guint players, guint games, double precision) {
    Climb *climb = g_new(Climb, 1);
    *climb =
        (Climb){g_memdup2(elos, players * sizeof *elos), players, precision,
                g_array_new(FALSE, FALSE, sizeof(ScoredPairing)), g_new0(Finding, games / 2 + 1)};
    for (guint rung = 1; rung < players; rung++)
        g_array_append_vals(climb->pairings, &(ScoredPairing){{0, rung}}, 1);
    take_stock(climb);
    return climb;
}

void climb_free(Climb *climb) {
    if (!climb)
        return;
    g_free(climb->elos);
    g_array_unref(climb->pairings);
    g_free(climb->findings);
    g_free(climb);
}

// Later pairs do not wait for the few before them, so that several workers have games to play.
static guint pairs_awaited(guint pair) {
    return pair - MIN(pair / 4, CLIMB_MAX_GAMES_AT_ONCE / 2 - 1);
}

Next climb_next(const Climb *climb, guint game) {
    guint pair = game / 2, done = climb->games / 2;
    if (done < pairs_awaited(pair))
        return NEXT_WAIT;
    if (game % 2 || !climb->findings[pairs_awaited(pair)].is_enough)
        return NEXT_START;
    return done < pair ? NEXT_WAIT : climb->findings[pair].is_enough ? NEXT_NONE : NEXT_START;
}

// The two neighbours take turns, so that the rating does not rest on one rung's Elo and style.
guint climb_rung(const Climb *climb, guint game) {
    return climb->findings[pairs_awaited(game / 2)].rung + game / 2 % 2;
}

void climb_add(Climb *climb, guint rung, int half_points) {
    if (climb->games++ % 2 == 0) {
        climb->first_half_points = half_points;
        return;
    }
    ScoredPairing *pairing = &g_array_index(climb->pairings, ScoredPairing, rung - 1);
    if (climb->first_half_points >= 0 && half_points >= 0)
        pairing->score.pairs[climb->first_half_points + half_points]++;
    take_stock(climb);
}

Interval climb_rating(const Climb *climb) {
    return climb->rating;
}

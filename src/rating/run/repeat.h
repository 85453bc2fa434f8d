// Whether an engine at fixed nodes or depth repeats itself. One task of a run asks a few earlier
// positions again, and its record keeps those answers, so that every report can judge them.
#pragma once

#include "player/info.h"
#include "rating/run/result.h"

typedef struct {
    guint asked, differing; // in the move or the score
    guint faults;           // of those that differ: the second answer had no move
} Repeats;

// Whether the player should give the same answer each time.
bool repeat_is_expected(const PlayerInfo *player);
// The numbers, from 0, of the earlier positions to ask again after position `last`: a new array of
// guint.
GArray *repeat_choose(guint last);
// `results` holds one player's Results.
Repeats repeats_of(const GPtrArray *results);
// As if untried when one was not tried and the other found nothing.
Repeats repeats_of_both(Repeats first, Repeats second);
// A sentence on an engine that did not repeat itself, newly allocated; or NULL.
char *repeats_warning(const Repeats *repeats, const PlayerInfo *player);

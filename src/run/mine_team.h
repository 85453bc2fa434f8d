// The engines that mine: an analyst, and scouts: shallow players who play the games and must not
// all find the best move.
#pragma once

#include "run/referee.h"

enum { TEAM_MAX_PLAYERS = 16 };

typedef struct {
    Limit deep; // the analyst's, who is player 0
    Seat scouts[TEAM_MAX_PLAYERS];
    guint scout_count; // at least 2
} Team;

// `players` holds from 1 to TEAM_MAX_PLAYERS PlayerSpecs: the analyst, then scouts. With fewer than
// two scouts the analyst stands in, at small depths.
Team team_of(const GPtrArray *players);

// The team at work on one task.
typedef struct {
    const Team *team;
    Crew *crew;
    guint faults; // requests on which an engine crashed, hung or moved illegally
} Shift;

// The analyst's `lines` best lines, with `1 / divisor` of its full effort.
Answer *team_analyse(Shift *shift, const Position *position, int lines, int divisor,
                     GError **error);
// The position is sent as a suite will give it, without history or clocks.
Answer *team_ask(Shift *shift, const Seat *seat, const Position *position, GError **error);

// The engines that mine: an analyst, and shallow players who play the games and try the positions.
#pragma once

#include "run/job.h"

enum { TEAM_MAX_PLAYERS = 16 };

typedef struct {
    guint player; // index into the job's players
    Limit limit;
} Scout;

typedef struct {
    Limit deep; // the analyst's, who is player 0
    Scout scouts[TEAM_MAX_PLAYERS];
    guint scout_count; // at least 2
} Team;

// `players` holds from 1 to TEAM_MAX_PLAYERS PlayerSpecs, the analyst first. With fewer than two
// others, the analyst also plays, at small depths.
Team team_of(const GPtrArray *players);

// The analyst's `lines` best lines, with `1 / divisor` of its full effort.
Answer *team_analyse(const Team *team, Crew *crew, const Position *position, int lines, int divisor,
                     GError **error);
Answer *team_ask_scout(const Team *team, Crew *crew, guint scout, const Position *position,
                       GError **error);

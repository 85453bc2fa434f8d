// The engines that mine: an analyst, and scouts: shallow players who play the games and must not
// all find the best move.
#pragma once

#include "match/play/referee.h"

enum { MINE_MAX_ENGINES = 16 };

typedef struct {
    Limit deep; // the analyst's, who is player 0
    Opponent scouts[MINE_MAX_ENGINES];
    guint scout_count; // at least 2
} MineEngines;

// `players` holds from 1 to MINE_MAX_ENGINES PlayerSpecs: the analyst, then scouts. With fewer than
// two scouts the analyst stands in, at small depths.
MineEngines mine_engines_of(const GPtrArray *players);

// The engines at work on one task.
typedef struct {
    const MineEngines *engines;
    Worker *worker;
    guint faults; // requests on which an engine crashed, hung or moved illegally
} MineWorker;

// The analyst's `lines` best lines, with `1 / divisor` of its full effort.
Answer *mine_analyse(MineWorker *worker, const Position *position, int lines, int divisor,
                     GError **error);
// The position is sent as a suite will give it, without history or clocks.
Answer *mine_ask(MineWorker *worker, const Opponent *opponent, const Position *position,
                 GError **error);

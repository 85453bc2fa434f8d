// What the steps of one mining run share.
#pragma once

#include "author/mine/games.h"
#include "author/mine/mined.h"
#include "author/mine/steps.h"

typedef struct {
    const MineSettings *settings;
    MineEngines engines;
    Steps steps;
    GameFiles *files; // NULL when the engines play the games
    bool out_of_games;
    Mined *mined;
} Miner;

// Each runs one step and enters its results. False when the step did not complete: see steps_run.
bool miner_screen(Miner *miner, const Round *round, GError **error);
// Sets the analysis of each Candidate.
bool miner_analyse(Miner *miner, GPtrArray *batch, GError **error);

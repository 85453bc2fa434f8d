// What the steps of one mining run share. Only src/run/mine*.c include this.
#pragma once

#include "run/mine.h"
#include "run/mine_games.h"
#include "run/mine_steps.h"

typedef struct {
    const MineSettings *settings;
    Team team;
    Steps steps;
    GameFiles *files; // NULL when the team plays the games
    bool out_of_games;
    Mined *mined;
} Miner;

// Each runs one step and enters its results. False when the step did not complete: see steps_run.
bool miner_screen(Miner *miner, const Demand *demand, GError **error);
// Sets the analysis of each Find.
bool miner_analyse(Miner *miner, GPtrArray *finds, GError **error);

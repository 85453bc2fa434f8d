// A stored run of `rate` as the conditions for a new build: its positions, seed and settings.
#pragma once

#include "player/player.h"
#include "rating/summary/run_files.h"

// The one finished run in the file.
RatingRun *baseline_load(const char *path, const Rescoring *rescoring, bool keep_transcripts,
                         GError **error);
// Fills in each setting that decides answers and was not given. A limit that was given replaces all
// of the baseline's, and an engine option only the one of its name.
void baseline_lend_settings(const RatingRun *baseline, PlayerSettings *settings);
// Its suite has the positions and tables of the records, and is the caller's to free.
RatingPlan baseline_plan(const RatingRun *baseline);
// Gives the prepared player a time if it has no limit, unless that would be unequal.
bool baseline_lend_time(const RatingRun *baseline, PlayerSpec *player, GError **error);
// The baseline's engine, prepared to play `rival`. NULL when it is gone or has changed, or when its
// command is not safe to take from a file.
PlayerSpec *baseline_revive(const RatingRun *baseline, const PlayerSpec *rival, GError **error);

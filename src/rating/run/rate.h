// The job that asks one player, or two in turn, for a move in each position of a suite.
#pragma once

#include "job/job.h"
#include "rating/run/questions.h"

// Everything is borrowed.
typedef struct {
    RatingPlan plan;    // for an early stop, its suite is put in random order
    GPtrArray *players; // PlayerSpec
    const char *near;   // a file beside which sts-v3 may lie, or NULL
    bool keeps_transcripts;
} RateSettings;

// `*runs` gets a RatingRun for each player.
JobResult *rate_run(const RateSettings *settings, const JobOptions *options, GPtrArray **runs,
                    GError **error);
// As job_outline.
JobOutline *rate_outline(const RateSettings *settings, const JobOptions *options,
                         bool by_any_player, GError **error);

// One player's run, added up. Every renderer of a rating reads this, and a figure that a report
// shows belongs in one of its parts.
#pragma once

#include "rating/concepts/against_best.h"
#include "rating/concepts/defects.h"
#include "rating/elo/estimate.h"
#include "rating/summary/blunders.h"
#include "rating/summary/effort.h"
#include "rating/summary/epochs.h"
#include "rating/summary/landmarks.h"
#include "rating/summary/tactics.h"

typedef struct {
    RatingRun *run;                 // owned
    const Calibration *calibration; // or NULL
    char *conditions;               // see conditions_text
    char *build; // its --label, or what namesakes_tell_apart has given it; or NULL
    bool is_complete;
    Score score;
    GArray *themes, *tags, *rating_bands; // GroupScore
    double random_percent;
    Epochs epochs;
    guint rated_puzzles;
    Interval puzzle_rating;
    Estimates estimates;
    Diagnosis diagnosis;
    GArray *best_moves; // what its examples point into
    Defects defects;
    RunEffort effort;
    Tactics tactics;
    Blunders blunders;
    guint outcomes[OUTCOME_COUNT];
    guint faults; // an engine's crashes, hangs and bad moves; a model's mistakes are results
    char **notes; // see notes_of
} Summary;

// Takes over `run`, on failure too. `calibration` is borrowed and must be made for the run's suite;
// NULL stands for the suite's built-in one, if it has any.
Summary *summary_new(RatingRun *run, const Calibration *calibration, GError **error);
void summary_free(Summary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Summary, summary_free)
// Frees the run's results, and with them the examples of findings and blunders. The figures stay.
void summary_drop_results(Summary *summary);

// "Stockfish 15.1 (4f2a9c1)", or only the player's name. Newly allocated.
char *summary_title(const Summary *summary);

// The headline when a move after a failed try counts.
static inline double summary_after_retries(const Summary *summary) {
    return score_headline_at(&summary->score, effort_percent_after_retries(&summary->effort));
}

static inline bool summary_gains_by_retries(const Summary *summary) {
    return summary->effort.after_retries.earned > summary->score.points.earned;
}

static inline bool summary_has_elo(const Summary *summary) {
    return !summary->estimates.lack;
}

static inline bool summary_is_ccrl(const Summary *summary) {
    return summary->calibration && summary->calibration->scale == ELO_CCRL;
}

// None, unless it has an Elo on the ladder's scale.
static inline Landmarks summary_landmarks(const Summary *summary) {
    bool is_on_ladder = summary->calibration && summary->calibration->scale == ELO_LADDER;
    return landmarks_around(is_on_ladder ? summary->estimates.all.elo : NO_INTERVAL);
}

static inline bool summary_is_below_random(const Summary *summary) {
    return landmarks_lie_above(summary->calibration, &summary->estimates.all);
}

// Beyond the calibration's players, where there is nothing plainer to say.
static inline bool summary_is_extrapolated(const Summary *summary) {
    return summary->estimates.all.extrapolated && !summary_is_below_random(summary);
}

// The estimate if it is on CCRL's scale, or else if it is on another; or NO_ESTIMATE.
static inline Estimate summary_estimate(const Summary *summary, bool on_ccrl) {
    return summary_is_ccrl(summary) == on_ccrl ? summary->estimates.all : NO_ESTIMATE;
}

static inline const char *summary_build_name(const Summary *summary) {
    return summary->build ? summary->build : summary->run->player.name;
}

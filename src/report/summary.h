// One player's rating run, added up. Every renderer of a rating reads this.
#pragma once

#include "chess/answer.h"
#include "report/calibration.h"
#include "stats/share.h"
#include "suite/suite.h"

typedef struct {
    guint task;
    SuiteItem item;
    Answer *answer;
    int points;
    int classic_points; // out of 10 on the v3 table, or -1
    char *played;       // a puzzle's own moves, as coordinates; else NULL
} Result;

typedef enum { THEME_AS_EXPECTED, THEME_STRENGTH, THEME_WEAKNESS } ThemeVerdict;

// What a calibration makes of a score. All zeros when there is none.
typedef struct {
    bool known;
    double elo, low, high; // a 95% interval
    bool extrapolated;
    double expected; // for a theme: the share that players of the run's level earn on it
    ThemeVerdict verdict;
} Estimate;

typedef struct {
    char *id, *title;
    int number; // of an STS theme, else 0
    guint best;
    Share score;
    Share classic; // the same moves on the v3 table
    Estimate estimate;
} Tally;

typedef struct {
    json_t *header;
    const json_t *player; // within the header: "name", "kind", "settings", "incidental"
    guint player_index;
    Suite *suite;    // whose tables the points are from; its items are not used
    GArray *results; // Result; in task order once finished
    bool keeps_transcripts;
    guint expected; // positions that a finished run, or shard, has
    gint64 elapsed_ms;
    Tally all;
    Calibration *calibration; // the suite's built-in one until another is given; or NULL

    // Set by summary_finish. Arrays hold Tally, and only those with positions.
    GArray *themes, *tags, *rating_bands;
    guint outcomes[OUTCOME_COUNT];
    Share first_try, random_mover;
    Effort effort;
    guint forced;
    double mean_ms, median_ms;
} Summary;

// For a header of kind "rate" or "compare".
Summary *summary_new(json_t *header, guint player_index, GError **error);
void summary_free(Summary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Summary, summary_free)

// A RecordFunc. Other players' records are passed over.
bool summary_add(json_t *record, void *summary, GError **error);
// Call after the last record.
void summary_finish(Summary *summary);
// A finished summary of a run file.
Summary *summary_load(const char *path, guint player_index, bool keep_transcripts, GError **error);

// Scores the same moves against the tables of `suite`, which it takes over, and finishes again.
// Positions that `suite` lacks are left out.
bool summary_rescore(Summary *summary, Suite *suite, GError **error);

// Estimates with `calibration`, which it takes over. Fails when that is for another suite.
bool summary_calibrate(Summary *summary, Calibration *calibration, GError **error);
// The Elo that goes with a percentage on the whole suite; NaN without a calibration.
double summary_elo_at(const Summary *summary, double percent);

static inline const Result *summary_result(const Summary *summary, guint index) {
    return &g_array_index(summary->results, Result, index);
}

static inline const Tally *summary_theme(const Summary *summary, guint index) {
    return &g_array_index(summary->themes, Tally, index);
}

static inline bool summary_is_complete(const Summary *summary) {
    return summary->results->len >= summary->expected;
}

bool result_is_best(const Result *result);
void tally_add(Tally *tally, const Result *result);
double tally_percent(const Tally *tally);
// NaN unless every position has its v3 points.
double tally_classic_rating(const Tally *tally);

const char *summary_player_name(const Summary *summary);
bool summary_player_is(const Summary *summary, const char *kind);
bool summary_player_is_engine(const Summary *summary);
// An engine's crashes, hangs and bad moves. A model's or a human's mistakes are results.
guint summary_faults(const Summary *summary);
// In the currency of --price-in and --price-out; NaN without them.
double summary_cost(const Summary *summary);

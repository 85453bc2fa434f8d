// A calibration turns results on one suite into Elo. This is its content and its file.
#pragma once

#include "stats/curve.h"
#include "stats/theme_curve.h"
#include "suite/suite.h"

#include <stdio.h>

enum { CALIBRATION_MAX_PLAYERS = 200, CALIBRATION_MAX_THEMES = 200 };

typedef struct {
    char *id;
    double weight; // its share of the suite's points
    ThemeCurve curve;
} CalibratedTheme;

// Only built-in calibrations have a name for theirs. That of CCRL is for a run at its own time.
typedef enum { ELO_OWN, ELO_LADDER, ELO_CCRL } EloScale;

typedef struct {
    char *suite_name, *digest;
    int least_points, most_points; // what a position is worth, which --maxpoint changes
    EloScale scale;
    Curve percent;   // of the score alone
    Curve whole;     // for a run of the whole suite; it may use other measures too
    GArray *players; // RatedPlayer; a file keeps only `elo`, `error` and the score
    guint models;    // how many of them are language models
    GArray *themes;  // CalibratedTheme; none when the suite has too many
} Calibration;

Calibration *calibration_new(void);
void calibration_free(Calibration *calibration);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Calibration, calibration_free)

Calibration *calibration_load(const char *path, GError **error);
// The one that is compiled in for the content of `suite`, or NULL. Lives as long as the program.
const Calibration *calibration_built_in(const Suite *suite);
// An OutputWriter of its file.
bool calibration_write(FILE *stream, const void *calibration, GError **error);

// Fails unless it was made for the content of `suite`, its themes, and what its items are worth.
bool calibration_check_suite(const Calibration *calibration, const Suite *suite, GError **error);
bool calibration_check_item(const Calibration *calibration, const SuiteItem *item, GError **error);
// NULL when it has no such theme.
const CalibratedTheme *calibration_theme(const Calibration *calibration, const char *id);

// The players that a calibration is made from: each one's run, and its Elo from elsewhere.
#pragma once

#include "report/roster.h"
#include "report/summary.h"

enum { LADDER_MIN_PLAYERS = 5, LADDER_MIN_FAMILIES = 3 };

typedef struct {
    char *name, *family;
    bool is_model;
    guint positions;
    double games;
    double score_error; // the standard error of its score, as a share
    RatedPlayer rung;
    double *theme_scores; // in the order of the calibration's themes
} Entrant;

// What sets the scale's zero.
typedef enum { ZERO_BY_RATINGS, ZERO_BY_CLASSIC, ZERO_AT_WEAKEST } ZeroPoint;

typedef struct {
    GArray *entrants;         // Entrant; from weakest to strongest once rated
    Calibration *calibration; // the first run sets its suite and themes
    guint families;
    double games;
    ZeroPoint zero;
} Ladder;

Ladder *ladder_new(void);
void ladder_free(Ladder *ladder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ladder, ladder_free)

// Keeps only the run's totals.
bool ladder_add_run(Ladder *ladder, const Summary *summary, GError **error);
// Gives each entrant its Elo and family, and fills the calibration's rungs. An entrant whom the
// roster cannot rate is left out, with a warning.
bool ladder_rate(Ladder *ladder, Roster *roster, GError **error);

static inline Entrant *ladder_entrant(const Ladder *ladder, guint index) {
    return &g_array_index(ladder->entrants, Entrant, index);
}

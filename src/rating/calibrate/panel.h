// The players that a calibration is made from: each one's run, and its Elo from elsewhere.
#pragma once

#include "rating/calibrate/rating_list.h"
#include "rating/summary/summary.h"

enum { PANEL_MIN_PLAYERS = 5, PANEL_MIN_FAMILIES = 3 };

typedef struct {
    char *name, *family;
    bool is_model;
    guint positions;
    double games;
    double score_error;    // the standard error of its score, as a share
    double classic_rating; // NaN without a score on v3
    RatedPlayer rated;
    double *theme_scores; // in the order of the calibration's themes
} PanelPlayer;

// What sets the scale's zero.
typedef enum { ZERO_BY_RATINGS, ZERO_BY_CLASSIC, ZERO_AT_WEAKEST } ZeroPoint;

typedef struct {
    GArray *players;          // PanelPlayer; from weakest to strongest once rated
    Calibration *calibration; // the first run sets its suite and themes
    guint families;
    bool has_values;  // its suite has
    bool is_one_kind; // there were too few families, so each player counts as one
    double games;
    ZeroPoint zero;
} Panel;

Panel *panel_new(void);
void panel_free(Panel *panel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Panel, panel_free)

// Adds each player of a run file, and keeps only its totals. `suite` is as for rating_runs_load.
bool panel_add_file(Panel *panel, const char *path, Suite *suite, GError **error);
// Gives each player its Elo and family, and fills the calibration's players. A player whom the
// list cannot rate is left out, with a warning.
bool panel_rate(Panel *panel, RatingList *list, GError **error);

// The last step of that, for players who have their Elo and family.
void panel_enrol(Panel *panel);

static inline PanelPlayer *panel_player(const Panel *panel, guint index) {
    return &g_array_index(panel->players, PanelPlayer, index);
}

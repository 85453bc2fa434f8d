#include "rating/calibrate/ccrl_fit.h"

#include "rating/calibrate/ccrl_engines.h"
#include "rating/timing/ccrl_standard.h"

#include <math.h>

PanelFit *ccrl_fit(Panel *panel, GError **error) {
    g_autoptr(GArray) engines = listed_engines();
    panel->calibration->suite_name = g_strdup(CCRL_SUITE);
    panel->zero = ZERO_BY_RATINGS;
    for (guint i = 0; i < engines->len; i++) {
        const ListedEngine *engine = &g_array_index(engines, ListedEngine, i);
        g_array_append_val(panel->calibration->players, engine->rated);
        PanelPlayer player = {g_strdup(engine->name),      g_strdup(engine->family),
                              .positions = CCRL_POSITIONS, .score_error = NAN,
                              .classic_rating = NAN,       .rated = engine->rated};
        // Other measures stand in the themes' places, and must not be shown under their names.
        for (Measure theme = MEASURE_THEME; theme < MEASURE_COUNT; theme++)
            player.rated.measures[theme] = NAN;
        g_array_append_val(panel->players, player);
        panel->families = MAX(panel->families, player.rated.family + 1);
    }
    return panel_fit(panel, &listed_predictors, error);
}

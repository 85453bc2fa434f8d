#include "rating/ccrl/fit.h"

#include "rating/ccrl/listed.h"
#include "rating/ccrl/standard.h"

#include <math.h>

LadderFit *ccrl_fit(Ladder *ladder, GError **error) {
    g_autoptr(GArray) engines = listed_engines();
    ladder->calibration->suite_name = g_strdup(CCRL_SUITE);
    ladder->zero = ZERO_BY_RATINGS;
    for (guint i = 0; i < engines->len; i++) {
        const ListedEngine *engine = &g_array_index(engines, ListedEngine, i);
        g_array_append_val(ladder->calibration->players, engine->rated);
        LadderPlayer player = {g_strdup(engine->name),      g_strdup(engine->family),
                               .positions = CCRL_POSITIONS, .score_error = NAN,
                               .classic_rating = NAN,       .rated = engine->rated};
        // Other measures stand in the themes' places, and must not be shown under their names.
        for (Measure theme = MEASURE_THEME; theme < MEASURE_COUNT; theme++)
            player.rated.measures[theme] = NAN;
        g_array_append_val(ladder->players, player);
        ladder->families = MAX(ladder->families, player.rated.family + 1);
    }
    return ladder_fit(ladder, &listed_predictors, error);
}

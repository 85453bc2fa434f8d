#include "rating/ccrl/fit.h"

#include "rating/ccrl/listed.h"
#include "rating/ccrl/standard.h"
#include "stats/classic.h"

#include <math.h>

LadderFit *ccrl_fit(Ladder *ladder, GError **error) {
    g_autoptr(GArray) engines = listed_engines(), players = listed_players(engines);
    ladder->calibration->suite_name = g_strdup(CCRL_SUITE);
    ladder->zero = ZERO_BY_RATINGS;
    g_array_append_vals(ladder->calibration->players, players->data, players->len);
    for (guint i = 0; i < engines->len; i++) {
        const ListedEngine *engine = &g_array_index(engines, ListedEngine, i);
        LadderPlayer player = {
            g_strdup(engine->name),         g_strdup(engine->family),
            .positions = CLASSIC_POSITIONS, .score_error = NAN,
            .classic_rating = NAN,          .rated = g_array_index(players, RatedPlayer, i)};
        g_array_append_val(ladder->players, player);
        ladder->families = MAX(ladder->families, player.rated.family + 1);
    }
    LadderFit *fit = ladder_fit(ladder, &suite_predictors, error);
    // Back from the standard time to the list's figures. The errors stay the same.
    for (guint i = 0; fit && i < engines->len; i++) {
        double gain = ccrl_gain_by_time(g_array_index(engines, ListedEngine, i).time_share);
        ladder_player(ladder, i)->rated.elo -= gain;
        fit->left_out[i].elo -= gain;
    }
    return fit;
}

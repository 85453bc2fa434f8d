#include "rating/ccrl/listed.h"

#include "base/csv_file.h"

#include <math.h>

// What twice the time adds to the estimate. See docs/ccrl.md for how this was measured.
#define ELO_PER_DOUBLING 280.0

enum { NAME, FAMILY, ELO, TIME_SHARE, FIRST_MEASURE };

// Families are numbered from 0, as they appear.
static guint family_number(const GArray *engines, const char *family) {
    guint next = 0;
    for (guint i = 0; i < engines->len; i++) {
        const ListedEngine *engine = &g_array_index(engines, ListedEngine, i);
        if (engine->family == family)
            return engine->rated.family;
        next = MAX(next, engine->rated.family + 1);
    }
    return next;
}

static bool add_engine(const CsvRow *row, void *engines, G_GNUC_UNUSED GError **error) {
    ListedEngine engine = {g_intern_string(csv_cell(row, NAME)),
                           g_intern_string(csv_cell(row, FAMILY)), csv_value(row, TIME_SHARE)};
    engine.rated = (RatedPlayer){family_number(engines, engine.family), csv_value(row, ELO)};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        engine.rated.measures[measure] =
            measure < MEASURE_THEME ? csv_value(row, FIRST_MEASURE + measure) : NAN;
    g_array_append_val((GArray *)engines, engine);
    return true;
}

GArray *listed_engines(void) {
    const char *titles[FIRST_MEASURE + MEASURE_THEME + 1] = {"name", "family", "elo", "time_share"};
    for (Measure measure = 0; measure < MEASURE_THEME; measure++)
        titles[FIRST_MEASURE + measure] = measure_name(measure);
    GArray *engines = g_array_new(FALSE, FALSE, sizeof(ListedEngine));
    csv_resource_read("epd/calibration/ccrl.csv", &(CsvLayout){titles, 1 << NAME}, add_engine,
                      engines);
    return engines;
}

double ccrl_gain_by_time(double time_share) {
    return ELO_PER_DOUBLING * log2(time_share);
}

GArray *listed_players(const GArray *engines) {
    GArray *players = g_array_new(FALSE, FALSE, sizeof(RatedPlayer));
    for (guint i = 0; i < engines->len; i++) {
        const ListedEngine *engine = &g_array_index(engines, ListedEngine, i);
        RatedPlayer player = engine->rated;
        player.elo += ccrl_gain_by_time(engine->time_share);
        g_array_append_val(players, player);
    }
    return players;
}

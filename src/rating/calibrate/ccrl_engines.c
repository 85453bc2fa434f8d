#include "rating/calibrate/ccrl_engines.h"

#include "base/csv/file.h"

#include <math.h>

// The odds of a point grow as the time to the power of this times the score. See docs/ccrl.md.
#define TIME_GAIN 0.42
// The top of the list, where nearly every game is drawn.
#define CEILING 3800

// These are measured only to be tried as predictors, and take the places of the themes.
enum { OPENINGS = MEASURE_THEME, MIDDLEGAMES, ENDGAMES, QUARTER_TIME, STS_V5 };

#define TERM(measure)                                                                              \
    { (Measure)(measure) }
#define CURVE(top, count, ...)                                                                     \
    { count, {__VA_ARGS__}, .ceiling = (top), .coverage = COVERAGE_90 }
#define ALONE(measure) CURVE(CEILING, 1, TERM(measure))
#define WITH(measure) CURVE(CEILING, 2, TERM(MEASURE_SCORE), TERM(measure))

static const Predictor predictors[] = {
    {"percentage", ALONE(MEASURE_SCORE)},
    {"percentage, with no ceiling", CURVE(0, 1, TERM(MEASURE_SCORE))},
    {"best moves", ALONE(MEASURE_BEST)},
    {"a quarter of the time", ALONE(QUARTER_TIME)},
    {"sts-v5", ALONE(STS_V5)},
    {"openings", ALONE(OPENINGS)},
    {"middlegames", ALONE(MIDDLEGAMES)},
    {"endgames", ALONE(ENDGAMES)},
    {"with a quarter of the time", WITH(QUARTER_TIME)},
    {"with sts-v5", WITH(STS_V5)},
    {"a weight for each phase",
     CURVE(CEILING, 3, TERM(OPENINGS), TERM(MIDDLEGAMES), TERM(ENDGAMES))},
};

G_STATIC_ASSERT(G_N_ELEMENTS(predictors) <= PREDICTORS_MAX);

const Predictors listed_predictors = {G_N_ELEMENTS(predictors), predictors};

static const char *const titles[] = {"name",     "family",       "elo",      "time_share",
                                     "score",    "best",         "openings", "middlegames",
                                     "endgames", "quarter_time", "sts_v5",   NULL};
enum { NAME, FAMILY, ELO, TIME_SHARE, FIRST_MEASURE };
static const int measure_in_column[] = {MEASURE_SCORE, MEASURE_BEST, OPENINGS, MIDDLEGAMES,
                                        ENDGAMES,      QUARTER_TIME, STS_V5};

double ccrl_standard_score(double score, double time_share) {
    return score / (score + (1 - score) * pow(time_share, TIME_GAIN * score));
}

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
                           g_intern_string(csv_cell(row, FAMILY))};
    engine.rated = (RatedPlayer){family_number(engines, engine.family), csv_value(row, ELO)};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        engine.rated.measures[measure] = NAN;
    for (guint i = 0; i < G_N_ELEMENTS(measure_in_column); i++) {
        int measure = measure_in_column[i];
        // The last two are from other runs, and are already corrected for their own time.
        double time_share = measure < QUARTER_TIME ? csv_value(row, TIME_SHARE) : 1;
        engine.rated.measures[measure] =
            ccrl_standard_score(csv_value(row, FIRST_MEASURE + i), time_share);
    }
    g_array_append_val((GArray *)engines, engine);
    return true;
}

GArray *listed_engines(void) {
    GArray *engines = g_array_new(FALSE, FALSE, sizeof(ListedEngine));
    csv_resource_read("epd/calibration/ccrl.csv", &(CsvLayout){titles, 1 << NAME}, add_engine,
                      engines);
    return engines;
}

GArray *listed_players(const GArray *engines) {
    GArray *players = g_array_new(FALSE, FALSE, sizeof(RatedPlayer));
    for (guint i = 0; i < engines->len; i++)
        g_array_append_val(players, g_array_index(engines, ListedEngine, i).rated);
    return players;
}

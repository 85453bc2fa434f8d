
#include "rating/calibrate/ccrl.h"
#include "base/csv/file.h"
#include "rating/timing/ccrl_standard.h"
#include "suite/load.h"

#include <math.h>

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

static const Predictors candidates = {G_N_ELEMENTS(predictors), predictors};

static const char *const titles[] = {"name",     "family",       "elo",      "time_share",
                                     "score",    "best",         "openings", "middlegames",
                                     "endgames", "quarter_time", "sts_v5",   NULL};
enum { NAME, FAMILY, ELO, TIME_SHARE, FIRST_MEASURE };
static const int measure_in_column[] = {MEASURE_SCORE, MEASURE_BEST, OPENINGS, MIDDLEGAMES,
                                        ENDGAMES,      QUARTER_TIME, STS_V5};

static bool add_engine(const CsvRow *row, void *panel, G_GNUC_UNUSED GError **error) {
    PanelPlayer engine = {g_strdup(csv_cell(row, NAME)), g_strdup(csv_cell(row, FAMILY)),
                          .positions = CCRL_POSITIONS,   .score_error = NAN,
                          .classic_rating = NAN,         .rated.elo = csv_value(row, ELO)};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        engine.rated.measures[measure] = NAN;
    for (guint i = 0; i < G_N_ELEMENTS(measure_in_column); i++) {
        int measure = measure_in_column[i];
        // The last two are from other runs, and are already corrected for their own time.
        double time_share = measure < QUARTER_TIME ? csv_value(row, TIME_SHARE) : 1;
        engine.rated.measures[measure] =
            ccrl_standard_score(csv_value(row, FIRST_MEASURE + i), time_share);
    }
    g_array_append_val(((Panel *)panel)->players, engine);
    return true;
}

PanelFit *ccrl_fit(Panel *panel, GError **error) {
    g_autoptr(Suite) suite =
        suite_load((const char *[]){CCRL_SUITE, NULL}, &(SuiteRequest){0}, NULL);
    Calibration *calibration = panel->calibration;
    calibration->suite_name = g_strdup(CCRL_SUITE);
    calibration->digest = g_strdup(suite->digest);
    calibration->least_points = calibration->most_points = CCRL_MAX_POINTS;
    csv_resource_read("epd/calibration/ccrl.csv", &(CsvLayout){titles, 1 << NAME}, add_engine,
                      panel);
    panel_enrol(panel);
    // Other measures stand in the themes' places, and must not be shown under their names.
    for (guint i = 0; i < panel->players->len; i++)
        for (Measure theme = MEASURE_THEME; theme < MEASURE_COUNT; theme++)
            panel_player(panel, i)->rated.measures[theme] = NAN;
    PanelFit *fit = panel_fit(panel, &candidates, error);
    // Every fold keeps the plain score, so no choice has flattered its own scatter.
    predictor_fit(predictors, calibration->players, &calibration->percent);
    calibration->whole = calibration->percent;
    return fit;
}

#include "cli/inputs.h"

#include "author/analyze/sample_games.h"
#include "suite/catalogue.h"

#include <math.h>

// As all-moves was made. A larger hash would take longer to clear than such a search takes.
enum { VALUE_DEPTH = 9, VALUE_HASH_MB = 4 };

const Option suite_options[] = {
    {"file", SHARED_FIELD(suites), "SUITE",
     "a file, or a name such as sts-v5 (see `suites`); repeatable", .letter = 'f',
     .alias = "epd-file", .file = FILE_READ, .files_in = suite_files_of, .reports = OF_SCORES,
     .heading = POSITIONS_HEADING},
    {"maxpoint", SHARED_FIELD(selection.max_points), "N",
     "the points of a best move [from the file]", 1, 1e6, .reports = OF_SCORES},
    {"skip-bad", SHARED_FIELD(selection.skip_bad), NULL, "leave out unusable suite lines",
     .yields_to = {"epd"}, .reports = OF_SCORES | OF_SUITES},
    {0},
};

const Option selection_options[] = {
    {"limit", SHARED_FIELD(selection.limit), "N",
     "N positions, spread evenly over the themes; use it for a shorter run", 1, 1e8,
     .yields_to = {"epd"}, .heading = POSITIONS_HEADING},
    FILTER_OPTION,
    {0},
};

const Option seed_options[] = {
    {"seed", SHARED_FIELD(seed), "N", "the seed of all random choices", 0, 0x1p63, "1",
     .heading = RUN_HEADING},
    {0},
};

const Option job_options[] = {
    {"jobs", SHARED_FIELD(job.jobs), "N", "players working at once [what the machine allows]", 1,
     JOB_MAX_WORKERS, .letter = 'j', .heading = RUN_HEADING},
    {"out", SHARED_FIELD(job.path), "FILE",
     "the run file, which keeps every answer [a new one in sts-runs/]", .file = FILE_RUN},
    {"resume", SHARED_FIELD(job.resume), NULL,
     "go on with a run that was stopped; repeat its command"},
    {"shard", SHARED_FIELD(job.shard), "I/N", "do part I of N; see merge", .parse = shard_parse},
    {0},
};

const Option budget_options[] = {
    {"max-cost", SHARED_FIELD(job.budget.max_cost), "USD",
     "stop at this cost; needs --price-in and --price-out", 1e-6, 1e9,
     .heading = "Spending on models"},
    {"max-total-tokens", SHARED_FIELD(job.budget.max_total_tokens), "N",
     "stop at N tokens; use it when you have no prices for --max-cost", 1, 1e15},
    {"requests-per-minute", SHARED_FIELD(job.budget.requests_per_minute), "N",
     "the pace of all requests to models together", 0.01, 1e7},
    {0},
};

const Option asking_options[] = {
    {"epochs", SHARED_FIELD(epochs), "N", "ask each position N times [1]", 1, MAX_EPOCHS,
     .heading = RUN_HEADING},
    {"dry-run", SHARED_FIELD(dry_run), NULL, "show the size, time and cost; run nothing"},
    {0},
};

const Option json_options[] = {
    {"json", SHARED_FIELD(json), NULL, "print one JSON object instead of text",
     .reports = OF_SCORES | OF_ANALYSIS | OF_MATCH | OF_SUITES | OF_REVIEW,
     .heading = OUTPUT_HEADING},
    {0},
};

const Option rating_options[] = {
    CSV_OPTION("also write a row for each position, game or ranked run"),
    HTML_OPTION,
    CALIBRATION_OPTION,
    FINDINGS_OPTIONS,
    {"fail-under", SHARED_FIELD(fail_under), "PERCENT", "exit with 1 below this score", 0, 100,
     .yields_to = {"transcript", "dry-run"}, .reports = OF_RATING, .heading = GATE_HEADING},
    {"fail-over", SHARED_FIELD(fail_over), "PERCENT", "exit with 1 above this mean loss", 0, 100,
     .yields_to = {"transcript", "dry-run"}, .reports = OF_RATING},
    {0},
};

Suite *inputs_suite(const Arguments *arguments, GError **error) {
    SuiteRequest request = arguments->selection;
    request.seed = arguments->seed;
    if (!arguments->games)
        return suite_load(arguments->suites ? arguments->suites
                                            : (const char *[]){DEFAULT_SUITE, NULL},
                          &request, error);
    g_autoptr(Suite) suite = games_sample(arguments->games, &request, NULL, error);
    if (suite && !suite->items->len)
        return refuse_null(error, ERROR_INPUT, "the games give no position%s",
                           request.filter ? " whose id matches --filter" : ": they are too short");
    return g_steal_pointer(&suite);
}

void inputs_default_effort(PlayerSettings *engine, int depth, int hash_mb) {
    if (!engine->movetime && !engine->nodes && !engine->depth)
        engine->depth = depth;
    if (!engine->hash)
        engine->hash = hash_mb;
}

void inputs_default_analyst(Arguments *arguments) {
    for (guint i = 0; i < arguments->players->len; i++)
        inputs_default_effort(arguments_player(arguments, i), VALUE_DEPTH, VALUE_HASH_MB);
}

void inputs_default_work_folder(Arguments *arguments) {
    g_autofree char *beside = g_strconcat(arguments->output, ".work", NULL);
    if (!arguments->job.path)
        arguments->job.path = g_intern_string(beside);
}

static bool load_calibration(const Arguments *arguments, Rescoring *scoring, GError **error) {
    if (arguments->calibration)
        scoring->calibration = calibration_load(arguments->calibration, error);
    return !arguments->calibration || scoring->calibration;
}

bool inputs_scoring(const Arguments *arguments, Rescoring *scoring, GError **error) {
    scoring->suite = inputs_suite(arguments, error);
    return scoring->suite && load_calibration(arguments, scoring, error) &&
           (!scoring->calibration ||
            calibration_check_suite(scoring->calibration, scoring->suite, error));
}

bool inputs_rescoring(const Arguments *arguments, Rescoring *scoring, GError **error) {
    if (!arguments->suites && (arguments->selection.max_points || arguments->selection.skip_bad))
        return refuse(error, ERROR_INPUT,
                      "for a stored run, --maxpoint and --skip-bad need -f SUITE");
    // --filter chooses among the run's positions, which keep their ids whatever the suite's are.
    Arguments unfiltered = *arguments;
    scoring->filter = g_steal_pointer(&unfiltered.selection.filter);
    scoring->suite = arguments->suites ? inputs_suite(&unfiltered, error) : NULL;
    return (scoring->suite || !arguments->suites) && load_calibration(arguments, scoring, error);
}

void scoring_clear(Rescoring *scoring) {
    suite_free(scoring->suite);
    calibration_free((Calibration *)scoring->calibration);
}

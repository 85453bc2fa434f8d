#include "cli/inputs.h"

#include "author/analyze/sample_games.h"
#include "cli/options/no_effect.h"
#include "job/reader.h"
#include "os/command.h"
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

static bool is_other_provider(const char *one, const char *other) {
    return g_str_has_prefix(one, "llm:") && g_str_has_prefix(other, "llm:") &&
           g_ascii_strncasecmp(one, other, strcspn(one, "/") + 1) != 0;
}

// Options before the first -e reach every player, but a key belongs to one provider.
static bool check_key_files(const Arguments *arguments, GError **error) {
    for (guint i = 0; i < arguments->players->len; i++) {
        const PlayerSettings *player = arguments_player(arguments, i);
        for (const PlayerSettings *earlier = arguments_player(arguments, 0); earlier < player;
             earlier++)
            if (player->llm.key_file &&
                g_strcmp0(player->llm.key_file, earlier->llm.key_file) == 0 &&
                is_other_provider(player->engine, earlier->engine))
                return refuse(error, ERROR_INPUT,
                              "one --key-file would go to two providers; give it "
                              "after the -e that it belongs to");
    }
    return true;
}

// As it would be typed.
static char *limit_typed(const PlayerSettings *player) {
    for (const Option *option = NULL; (option = player_option_after(option));) {
        if (!option->is_limit || !option_is_set(option, player))
            continue;
        g_auto(GStrv) value = option_texts(option, player, "%g");
        return g_strdup_printf("--%s %s", option->name, *value);
    }
    return g_strdup("--mps");
}

// A limit that is typed last belongs to the last -e alone, and would leave the others a default.
bool inputs_check_limits(const Arguments *arguments, const GPtrArray *players, GError **error) {
    const JobOptions *job = &arguments->job;
    if (job->resume && (!job->path || run_file_detect(job->path)))
        return true; // the stored run has the limits
    const PlayerSettings *with = NULL, *without = NULL;
    for (guint i = 0; i < arguments->players->len; i++) {
        const PlayerSpec *player = player_spec_at(players, i);
        if (player_is_engine(&player->info) && !player->info.settings.clock)
            *(limit_is_set(&player->limit) ? &with : &without) = arguments_player(arguments, i);
    }
    if (!with || !without)
        return true;
    if (without->xboard.tc)
        return refuse(error, ERROR_INPUT,
                      "%s takes no --tc, so it has no limit; use --movetime for both engines",
                      without->engine);
    g_autofree char *limit = limit_typed(with), *first = command_quote(MIN(with, without)->engine),
                    *second = command_quote(MAX(with, without)->engine);
    return refuse(error, ERROR_INPUT,
                  "%s holds only for the -e before it, so %s has no limit.\n"
                  "For both engines:  %s -e %s -e %s\nFor each its own:  -e %s %s -e %s %s",
                  limit, without->engine, limit, first, second, first, limit, second, limit);
}

// A resumed job has the stored prices, and checks them itself.
static bool check_budget(const JobOptions *job, const GPtrArray *specs, GError **error) {
    const Budget *budget = &job->budget;
    bool has_model = false;
    for (guint i = 0; i < specs->len; i++)
        has_model |= player_calls_model(&player_spec_at(specs, i)->info);
    if (!has_model && (budget->max_cost || budget->requests_per_minute))
        g_warning("--%s does nothing, since no player calls a model",
                  budget->max_cost ? "max-cost" : "requests-per-minute");
    return job->resume || players_check_budget(specs, budget, error);
}

static GPtrArray *prepare_players(const Arguments *arguments, guint least, guint most,
                                  GError **error) {
    guint count = arguments->players->len;
    if (count == 0 && least == 1)
        return refuse_null(error, ERROR_INPUT, "name the player with -e, such as -e stockfish%s",
                           arguments->job.resume ? "; --resume needs the whole first command" : "");
    if (count < least || count > most)
        return refuse_null(error, ERROR_INPUT, "this command takes %s %u -e, not %u%s",
                           least == most   ? "exactly"
                           : count < least ? "at least"
                                           : "at most",
                           count < least ? least : most, count,
                           most == 1 ? "; run it once for each player" : "");
    if (!check_key_files(arguments, error))
        return NULL;
    g_autoptr(GPtrArray) specs = g_ptr_array_new_with_free_func((GDestroyNotify)player_spec_free);
    for (guint i = 0; i < count; i++) {
        PlayerSpec *spec = player_spec_new(arguments_player(arguments, i), error);
        if (!spec)
            return NULL;
        g_ptr_array_add(specs, spec);
    }
    no_effect_check_players(arguments, specs);
    return check_budget(&arguments->job, specs, error) ? g_steal_pointer(&specs) : NULL;
}

GPtrArray *inputs_players(const Arguments *arguments, guint least, guint most, GError **error) {
    for (guint i = 0; i < arguments->players->len; i++)
        if (g_str_has_prefix(arguments_player(arguments, i)->engine, REPLIES_PREFIX))
            return refuse_null(error, ERROR_INPUT,
                               "a file of replies can answer only in rate and compare");
    return prepare_players(arguments, least, most, error);
}

GPtrArray *inputs_suite_players(const Arguments *arguments, guint count, GError **error) {
    g_autoptr(GPtrArray) players = prepare_players(arguments, count, count, error);
    return players && inputs_check_limits(arguments, players, error) ? g_steal_pointer(&players)
                                                                     : NULL;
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

#include "base/pattern.h"
#include "cli/mine_output.h"
#include "cli/shared.h"
#include "os/file.h"
#include "run/mine_team.h"

enum { DEFAULT_PER_THEME = 10, DEFAULT_MIN_GAP = 10, DEFAULT_MAX_GAMES = 100000 };

static const Option mine_options[] = {
    {"output", OPTION_TEXT, "FILE", "the EPD suite to write", .letter = 'o'},
    {"csv", OPTION_TEXT, "FILE", "also write its evaluations, for build"},
    {"per-theme", OPTION_INTEGER, "N", "positions for each of the 15 themes [10]", 1, 100000},
    {"replace", OPTION_TEXT, "SUITE", "keep its sound positions and refill the rest"},
    {"exclude", OPTION_LIST, "SUITE", "take none of its positions; repeatable"},
    {"suite-name", OPTION_TEXT, "NAME", "what the ids start with [Mined]"},
    {"min-gap", OPTION_INTEGER, "CP", "least lead of the best move over the second [10]", 10, 100},
    {"max-games", OPTION_INTEGER, "N", "stop screening after N games [100000]", 1, 1e9},
    {"jobs", OPTION_INTEGER, "N", "teams working at once [what the machine allows]", 1, 1024,
     .letter = 'j'},
    {"out", OPTION_TEXT, "DIR", "the work folder [the output's name with .work]"},
    {"resume", OPTION_FLAG, NULL, "go on with the work folder"},
    {"shard", OPTION_TEXT, "I/N", "do part I of N of the next step"},
    {0},
};

static bool check_usage(const Arguments *arguments, GError **error) {
    const json_t *options = arguments->options;
    if (!field_has(options, "output"))
        return refuse(error, ERROR_INPUT, "name the suite to write: -o FILE");
    if (field_has(options, "replace") && field_has(options, "per-theme"))
        return refuse(error, ERROR_INPUT,
                      "--replace keeps the suite's size in each theme: leave out --per-theme");
    static Pattern plain_name = {"\\A\\w[\\w .+-]{0,39}\\z"};
    if (!pattern_occurs(&plain_name, field_text(options, "suite-name", "Mined")))
        return refuse(error, ERROR_INPUT,
                      "--suite-name takes up to 40 letters, digits, spaces and . + - _");
    // Files are read in turn, so a misspelt one might otherwise show only after hours.
    for (char **path = arguments->operands; *path; path++)
        if (!file_is_readable(*path))
            return refuse_to_read(error, *path);
    return true;
}

// Leaves `*suite` NULL when there are no sources.
static bool load_suites(const char *const *sources, Suite **suite, GError **error) {
    if (*sources)
        *suite = suite_load(sources, &(SuiteRequest){.allow_unsolved = true}, error);
    return !*sources || *suite;
}

static bool check_refillable(const Suite *suite, GError **error) {
    for (guint i = 0; suite && i < suite->items->len; i++) {
        const SuiteItem *item = suite_item(suite, i);
        if (suite_theme(suite, item)->number == 0)
            return refuse(error, ERROR_INPUT,
                          "%s:%u: --replace needs an STS theme in each id, as in "
                          "\"STS(v7.0) Offer of Simplification.001\"",
                          suite->name, item->line);
    }
    return true;
}

static Status report_stop(JobResult *stopped, const char *folder) {
    if (stopped->halted) {
        g_free(stopped->path);
        stopped->path = g_strdup(folder);
        return shared_job_status(stopped, false);
    }
    g_message("this shard's part of the step is in %s. When every shard's part is in that folder, "
              "run each shard again with --resume",
              stopped->path);
    return STATUS_DONE;
}

static Status mine_and_write(const Arguments *arguments, const MineSettings *settings,
                             GError **error) {
    const json_t *given = arguments->options;
    JobOptions options;
    if (!shared_job_options(arguments, &options, error))
        return STATUS_OF_ERROR;
    g_autofree char *beside = g_strconcat(field_text(given, "output", ""), ".work", NULL);
    if (!options.path)
        options.path = beside;
    g_autoptr(Mined) mined = mine_run(settings, &options, error);
    if (!mined)
        return STATUS_OF_ERROR;
    if (mined->faults)
        g_warning("an engine crashed, hung or moved illegally %u times; those positions were "
                  "passed over",
                  mined->faults);
    if (!mined->stopped && !mine_output_files(mined, settings, given, error))
        return STATUS_OF_ERROR;
    if (field_flag(given, "json"))
        shared_print_json(mine_output_json(mined, settings));
    else if (!mined->stopped)
        mine_output_text(stdout, mined, settings);
    if (mined->stopped)
        return report_stop(mined->stopped, options.path);
    return mined->faults ? STATUS_FAULTS : STATUS_DONE;
}

static Status run(const Arguments *arguments, GError **error) {
    const json_t *given = arguments->options;
    g_auto(GStrv) exclude = shared_list(arguments, "exclude");
    const char *replace[] = {field_text(given, "replace", NULL), NULL};
    g_autoptr(Suite) excluded = NULL;
    g_autoptr(Suite) refilled = NULL;
    if (!check_usage(arguments, error) ||
        !load_suites((const char *const *)exclude, &excluded, error) ||
        !load_suites(replace, &refilled, error) || !check_refillable(refilled, error))
        return STATUS_OF_ERROR;
    g_autoptr(GPtrArray) players = shared_players(arguments, 1, TEAM_MAX_PLAYERS, error);
    if (!players || !player_spec_check_analysis(g_ptr_array_index(players, 0), MINE_LINES, error))
        return STATUS_OF_ERROR;
    MineSettings settings = {
        .players = players,
        .pgn_paths = (const char *const *)arguments->operands,
        .seed = shared_seed(arguments),
        .per_theme = (guint)field_int(given, "per-theme", DEFAULT_PER_THEME),
        .max_games = (guint)field_int(given, "max-games", DEFAULT_MAX_GAMES),
        .min_gap = (int)field_int(given, "min-gap", DEFAULT_MIN_GAP),
        .excluded = excluded,
        .refilled = refilled,
    };
    return mine_and_write(arguments, &settings, error);
}

const Command mine_command = {
    .name = "mine",
    .summary = "Find new themed positions in games and write them as a suite",
    .usage = "[GAMES.pgn ...] -e ANALYST [-e ENGINE ...] -o FILE [OPTIONS]",
    .examples = "sts_rating mine -e stockfish -e toga2 -e glaurung --seed 7 -o new.epd\n"
                "sts_rating mine games.pgn -e stockfish --per-theme 5 -o club.epd\n"
                "sts_rating mine --replace sts-v5 -e stockfish -o refilled.epd\n",
    .tables = {mine_options, seed_options, json_options},
    .player_use = TAKES_ENGINE,
    .takes_operands = true,
    .run = run,
};

// sts_rating mine: new themed positions from games.
#include "author/mine/mine.h"
#include "author/mine/engines.h"
#include "base/pattern.h"
#include "cli/inputs.h"
#include "cli/players.h"
#include "cli/show.h"
#include "cli/status.h"
#include "os/file.h"
#include "render/author/mine.h"

enum { DEFAULT_PER_THEME = 10 };

typedef struct {
    Arguments shared;
    MineSettings settings;
    const char *preset, *replace, **exclude;
} MineArguments;

#define FIELD(field) OPTION_FIELD(MineArguments, field)

static const Option mine_options[] = {
    OUTPUT_OPTION("the EPD suite to write"),
    CSV_OPTION("also write its evaluations, for build"),
    {"preset", FIELD(preset), "v1|v2", "v2: harder, in all phases, with 20 themes",
     .initial = "v1"},
    {"per-theme", FIELD(settings.per_theme), "N", "positions for each theme [10]", 1, 100000},
    {"replace", FIELD(replace), "SUITE", "keep its sound positions and refill the rest",
     .file = FILE_READ, .files_in = suite_files_of, .heading = POSITIONS_HEADING},
    {"exclude", FIELD(exclude), "SUITE", "take none of its positions; repeatable",
     .file = FILE_READ, .files_in = suite_files_of},
    {"suite-name", FIELD(settings.name), "NAME", "what the ids start with", .initial = "Mined"},
    {"min-gap", FIELD(settings.min_gap), "CP", "least lead of the best move over the second", 10,
     100, "10"},
    {"max-games", FIELD(settings.max_games), "N", "stop screening after N games", 1, 1e9, "100000"},
    WORK_FOLDER_OPTIONS,
    {"shard", SHARED_FIELD(job.shard), "I/N", "do part I of N of the next step",
     .parse = shard_parse},
    {0},
};

static const Preset *preset_of(const MineArguments *own) {
    return g_str_equal(own->preset, "v2") ? &preset_v2 : &preset_v1;
}

static bool check_usage(const MineArguments *own, GError **error) {
    if (!own->shared.output)
        return refuse(error, ERROR_INPUT, "name the suite to write: -o FILE");
    if (own->replace && own->settings.per_theme)
        return refuse(error, ERROR_INPUT,
                      "--replace keeps the suite's size in each theme: leave out --per-theme");
    if (own->replace && preset_of(own) != &preset_v1)
        return refuse(error, ERROR_INPUT, "--replace refills STS themes only: leave out --preset");
    static Pattern plain_name = {"\\A\\w[\\w .+-]{0,39}\\z"};
    if (!pattern_occurs(&plain_name, own->settings.name))
        return refuse(error, ERROR_INPUT,
                      "--suite-name takes up to 40 letters, digits, spaces and . + - _");
    // Files are read in turn, so a misspelt one might otherwise show only after hours.
    for (char **path = own->shared.operands; *path; path++)
        if (!file_is_readable(*path))
            return refuse_to_read(error, *path);
    return true;
}

// Leaves `*suite` NULL when there are no sources.
static bool load_suites(const char *const *sources, bool keeps_comments, Suite **suite,
                        GError **error) {
    if (option_list_length(sources) == 0)
        return true;
    *suite = suite_load(
        sources, &(SuiteRequest){.allow_unsolved = true, .keeps_comments = keeps_comments}, error);
    return *suite;
}

static Status status_of_stop(const Arguments *arguments, const JobResult *stopped) {
    if (stopped->halted)
        return status_of_step(arguments, stopped);
    g_message("this shard's part of the step is in %s. When every shard's part is in that folder, "
              "run each shard again with --resume",
              stopped->path);
    return STATUS_DONE;
}

static Status mine(const Arguments *arguments, const MineSettings *settings, GError **error) {
    g_autoptr(Mined) mined = mine_run(settings, &arguments->job, error);
    if (!mined)
        return STATUS_OF_ERROR;
    if (!mined->stopped && (!show_file(arguments->output, mine_write_suite, mined, error) ||
                            !show_file(arguments->csv, mine_write_evaluations, mined, error)))
        return STATUS_OF_ERROR;
    if (arguments->json)
        show_json(mine_to_json(mined));
    else if (!mined->stopped)
        mine_print_text(stdout, mined);
    if (mined->stopped)
        return status_of_stop(arguments, mined->stopped);
    return mined->faults ? STATUS_FAULTS : STATUS_DONE;
}

static Status run(Arguments *arguments, GError **error) {
    const MineArguments *own = (MineArguments *)arguments;
    g_autoptr(Suite) excluded = NULL, refilled = NULL;
    if (!check_usage(own, error) || !load_suites(own->exclude, false, &excluded, error) ||
        !load_suites((const char *[]){own->replace, NULL}, true, &refilled, error))
        return STATUS_OF_ERROR;
    g_autoptr(GPtrArray) players = players_named(arguments, 1, MINE_MAX_ENGINES, error);
    MineSettings settings = own->settings;
    settings.preset = preset_of(own);
    settings.players = players;
    settings.pgn_paths = (const char *const *)arguments->operands;
    settings.seed = arguments->seed;
    settings.per_theme = settings.per_theme ? settings.per_theme : DEFAULT_PER_THEME;
    settings.excluded = excluded;
    settings.refilled = refilled;
    return players ? mine(arguments, &settings, error) : STATUS_OF_ERROR;
}

const Command mine_command = {
    .name = "mine",
    .summary = "Find new themed positions in games and write them as a suite",
    .usage = "[GAMES.pgn ...] -e ANALYST [-e ENGINE ...] -o FILE [OPTIONS]",
    .examples = "sts_rating mine -e stockfish -e toga2 -e glaurung --seed 7 -o new.epd\n"
                "sts_rating mine games.pgn -e stockfish --per-theme 5 -o club.epd\n"
                "sts_rating mine --replace sts-v5 -e stockfish -o refilled.epd\n",
    .common = "engine output per-theme preset resume",
    .notes =
        "A player's option before the first -e is for all players; after an -e, for that one.\n",
    .options = {mine_options, seed_options, json_options},
    .size = sizeof(MineArguments),
    .player_use = TAKES_ENGINE,
    .operands = &input_files,
    .complete = inputs_default_work_folder,
    .run = run,
};

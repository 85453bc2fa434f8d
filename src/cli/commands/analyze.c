// sts_rating analyze: an engine's best lines for each position.
#include "author/analyze/analyze.h"
#include "chess/moves.h"
#include "cli/inputs.h"
#include "cli/players.h"
#include "cli/show.h"
#include "cli/status.h"
#include "render/author/analysis.h"

#include <math.h>

enum { DEFAULT_DEPTH = 20, DEFAULT_HASH_MB = 128 };

typedef struct {
    Arguments shared;
    const char *epd, *csv_folder, *user;
    int multipv;
    double seconds;
    const char **engine_options;
} AnalyzeArguments;

#define FIELD(field) OPTION_FIELD(AnalyzeArguments, field)

static bool parse_multipv(const char *text, void *field, GError **error) {
    static const Option count = {"multipv", OPTION_INT, .min = 1, .max = MOVES_MAX};
    *(int *)field = MULTIPV_ALL;
    return g_ascii_strcasecmp(text, "all") == 0 || option_parse(&count, text, field, error);
}

static const Option analyze_options[] = {
    {"epd", FIELD(epd), "FEN", "one position, instead of -f", .heading = POSITIONS_HEADING},
    FROM_GAMES_OPTION,
    {"multipv", FIELD(multipv), "N", "moves to score in each position; all for a value table", 1,
     MOVES_MAX, "10", parse_multipv},
    {"csv-dir", FIELD(csv_folder), "DIR", "also write a CSV file for each position",
     .file = FILE_REPLACED, .in_folder = "index_*_d*.csv", .heading = OUTPUT_HEADING},
    {"username", FIELD(user), "NAME", "the end of those files' names", .initial = "user",
     .serves = "csv-dir"},
    {"move-time-sec", FIELD(seconds), "SECONDS",
     "time for each position, whatever --depth says; use --movetime", 0.001, 1e6,
     .heading = "The original script's spellings"},
    {"engine-option", FIELD(engine_options), "A=1,B=2",
     "several engine options at once; use --option"},
    {0},
};

// Gives the flags and defaults of the original analyze.py their meaning.
static void complete(Arguments *arguments) {
    const AnalyzeArguments *own = (AnalyzeArguments *)arguments;
    if (arguments->players->len == 0)
        return;
    PlayerSettings *engine = arguments_player(arguments, 0);
    if (own->seconds) {
        engine->movetime = llround(1000 * own->seconds);
        engine->depth = 0;
    }
    inputs_default_effort(engine, DEFAULT_DEPTH, DEFAULT_HASH_MB);
    for (guint i = 0; i < option_list_length(own->engine_options); i++) {
        g_auto(GStrv) assignments = g_strsplit(own->engine_options[i], ",", -1);
        for (char **assignment = assignments; *assignment; assignment++)
            if (*g_strstrip(*assignment))
                option_list_add(&engine->engine_options, *assignment);
    }
}

static Status run(Arguments *arguments, GError **error) {
    const AnalyzeArguments *own = (AnalyzeArguments *)arguments;
    if (!own->epd + !arguments->suites + !arguments->games != 2)
        return refuse_usage(error, "give either -f SUITE or --epd FEN or --from-games FILE");
    if (arguments->selection.max_points)
        g_warning("--maxpoint does nothing here; give it to build");
    arguments->selection.allow_unsolved = true;
    arguments->selection.max_points = 0;
    g_autoptr(Suite) suite =
        own->epd ? analyze_suite_of(own->epd, error) : inputs_suite(arguments, error);
    g_autoptr(GPtrArray) players = suite ? players_named(arguments, 1, 1, error) : NULL;
    g_autoptr(JobResult) job =
        players ? analyze_run(suite, players, own->multipv, &arguments->job, error) : NULL;
    g_autoptr(AnalysisSummary) summary = job ? analysis_summary_load(job->path, error) : NULL;
    if (!summary)
        return STATUS_OF_ERROR;
    show_analysis(arguments, summary);
    if (own->csv_folder && !analysis_csv_write_folder(own->csv_folder, own->user, summary, error))
        return STATUS_OF_ERROR;
    return status_of_job(job, summary->faults > 0);
}

const Command analyze_command = {
    .name = "analyze",
    .summary = "Score the best moves of each position, for build (default: --depth 20 -h 128)",
    .usage = "(-f SUITE | --epd FEN | --from-games FILE) -e ENGINE [OPTIONS]",
    .examples = "sts_rating analyze -f sts-v3 -e stockfish --nodes 2000000 --out deep.jsonl\n"
                "sts_rating analyze --epd '4k3/8/8/8/8/8/4P3/4K3 w - -' -e stockfish --multipv 3\n"
                "sts_rating analyze --from-games games.pgn -e stockfish --multipv all --depth 9\n",
    .common = "file engine depth nodes multipv out resume",
    .options = {suite_options, analyze_options, selection_options, seed_options, job_options,
                json_options},
    .size = sizeof(AnalyzeArguments),
    .player_use = TAKES_ENGINE,
    .complete = complete,
    .run = run,
};

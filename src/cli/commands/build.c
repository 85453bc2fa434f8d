// sts_rating build: a suite with point tables from analysis.
#include "render/author/build.h"
#include "cli/inputs.h"
#include "cli/show.h"

typedef struct {
    Arguments shared;
    const char *preset, *rounding;
    int max_points;
    gint64 min_gap;
    bool partial;
} BuildArguments;

#define FIELD(field) OPTION_FIELD(BuildArguments, field)

static const Option build_options[] = {
    {"file", SHARED_FIELD(suites), "FILE", "the suite that gives the ids and their order",
     .letter = 'f', .file = FILE_READ, .files_in = suite_files_of},
    FROM_GAMES_OPTION,
    OUTPUT_OPTION("the EPD file to write"),
    {"preset", FIELD(preset), "v4|v5|v6",
     "a published file's --maxpoint and --min-gap; those two overrule it"},
    {"maxpoint", FIELD(max_points), "N", "the best move's points [the suite's, or 100]", 2,
     SUITE_MAX_POINTS, .heading = "Points"},
    {"min-gap", FIELD(min_gap), "CP", "drop positions whose best move leads by less [0]", 0,
     2 * SCORE_MATE},
    {"rounding", FIELD(rounding), "nearest|down", "how points are rounded", .initial = "nearest"},
    {"partial", FIELD(partial), NULL, "leave out positions that have no analysis",
     .heading = POSITIONS_HEADING},
    {"skip-bad", SHARED_FIELD(selection.skip_bad), NULL, "leave out the suite's unusable lines"},
    {0},
};

static BuildRules rules_of(const BuildArguments *own) {
    int preset_points = !own->preset ? 0 : g_str_equal(own->preset, "v4") ? 10 : 100;
    return (BuildRules){
        .max_points = own->max_points ? own->max_points : preset_points,
        .min_gap = (int)option_or(own->min_gap, g_strcmp0(own->preset, "v6") == 0 ? 10 : 0),
        .rounding = g_str_equal(own->rounding, "down") ? ROUNDING_DOWN : ROUNDING_NEAREST,
        .drops_decided = own->shared.games,
    };
}

static Status run(Arguments *arguments, GError **error) {
    const BuildArguments *own = (BuildArguments *)arguments;
    if (!arguments->operands[0])
        return refuse_usage(error, "name the analysis: run files, CSV files or folders of them");
    if (!arguments->suites == !arguments->games)
        return refuse_usage(error, "name the suite that gives the ids and their order with -f, or "
                                   "the games with --from-games");
    if (!arguments->output)
        return refuse_usage(error, "name the file to write with -o");
    BuildRules rules = rules_of(own);
    arguments->selection.allow_unsolved = arguments->selection.keeps_comments = true;
    g_autoptr(Suite) suite = inputs_suite(arguments, error);
    g_autoptr(Build) build =
        suite ? build_new(suite, arguments->operands, &rules, own->partial, error) : NULL;
    if (!build || !output_write(arguments->output, build_write, build, error))
        return STATUS_OF_ERROR;
    build_warn(build);
    if (arguments->json)
        show_json(build_to_json(build, arguments->output));
    else
        build_print_text(stdout, build, arguments->output);
    return STATUS_DONE;
}

const Command build_command = {
    .name = "build",
    .summary = "Make a suite with point tables from analysis",
    .usage = "ANALYSIS... (-f SUITE | --from-games FILE) -o OUT.epd [OPTIONS]",
    .examples = "sts_rating build analysis.jsonl -f sts-v3 --preset v6 -o v6.epd\n"
                "sts_rating build csv-folder -f sts-v5 --partial -o part.epd\n",
    .common = "file output preset",
    .options = {build_options, selection_options, seed_options, json_options},
    .size = sizeof(BuildArguments),
    .operands = &(Option){"", .file = FILE_READ, .in_folder = "*.csv"},
    .run = run,
};

// sts_rating build: a suite with point tables from analysis.
#include "render/author/build.h"
#include "cli/inputs.h"
#include "cli/show.h"

typedef struct {
    Arguments shared;
    const char *preset, *rounding;
    int max_points;
    gint64 min_gap;
    bool partial, merge;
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
    {"merge", FIELD(merge), NULL, "keep every line that has no analysis, byte for byte",
     .needs = "file"},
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
        .merges_into = own->merge ? *own->shared.suites : NULL,
    };
}

static bool check_mergeable(const Suite *suite, GError **error) {
    return (!suite->is_puzzles && suite_item(suite, 0)->max_points > 1) ||
           refuse(error, ERROR_INPUT,
                  "%s has no point tables to merge new ones into: leave out --merge", suite->name);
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
    if (own->merge && (own->partial || own->max_points || own->preset))
        return refuse_usage(error, "--merge keeps the suite's positions and scale: leave out "
                                   "--partial, --maxpoint and --preset");
    if (own->merge &&
        (!arguments->suites || arguments->suites[1] || g_str_equal(*arguments->suites, "-")))
        return refuse_usage(error, "--merge takes one suite, by its name or its file");
    BuildRules rules = rules_of(own);
    arguments->selection.allow_unsolved = arguments->selection.keeps_comments = true;
    g_autoptr(Suite) suite = inputs_suite(arguments, error);
    if (suite && own->merge && !check_mergeable(suite, error))
        return STATUS_OF_ERROR;
    g_autoptr(Build) build =
        suite ? build_new(suite, arguments->operands, &rules, own->partial, error) : NULL;
    if (!build || !output_write(arguments->output, own->merge ? build_write_merged : build_write,
                                build, error))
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
                "sts_rating build csv-folder -f sts-v5 --partial -o part.epd\n"
                "sts_rating build again.jsonl -f my.epd --merge -o new.epd\n",
    .common = "file output preset",
    .options = {build_options, selection_options, seed_options, json_options},
    .size = sizeof(BuildArguments),
    .operands = &(Option){"", .file = FILE_READ, .in_folder = "*.csv"},
    .run = run,
};

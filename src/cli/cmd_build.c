// `build`: turns analysis into a suite with point tables.
#include "cli/shared.h"
#include "os/output.h"
#include "report/build_text.h"
#include "run/build_summary.h"
#include "store/run_file.h"

enum { WARNINGS_SHOWN = 10 };

static const Option build_options[] = {
    {"file", OPTION_LIST, "FILE", "the suite that gives the ids and their order", .letter = 'f'},
    {"output", OPTION_TEXT, "FILE", "the EPD file to write", .letter = 'o'},
    {"preset", OPTION_CHOICE, "v4|v5|v6", "a published file's --maxpoint and --min-gap [v5]"},
    {"maxpoint", OPTION_INTEGER, "N", "the best move's points [100]", 2, SUITE_MAX_POINTS},
    {"min-gap", OPTION_INTEGER, "CP", "drop positions whose best move leads by less [0]", 0,
     2 * SCORE_MATE},
    {"rounding", OPTION_CHOICE, "nearest|down", "how points are rounded [nearest]"},
    {"partial", OPTION_FLAG, NULL, "leave out positions that have no analysis"},
    {"skip-bad", OPTION_FLAG, NULL, "leave out the suite's unusable lines"},
    {NULL},
};

typedef struct {
    const GArray *plan;
    const BuildRules *rules;
} Writing;

static BuildRules read_rules(const json_t *options) {
    const char *preset = field_text(options, "preset", "v5");
    return (BuildRules){
        .max_points = (int)field_int(options, "maxpoint", g_str_equal(preset, "v4") ? 10 : 100),
        .min_gap = (int)field_int(options, "min-gap", g_str_equal(preset, "v6") ? 10 : 0),
        .rounding = g_str_equal(field_text(options, "rounding", ""), "down") ? ROUNDING_DOWN
                                                                             : ROUNDING_NEAREST,
    };
}

static bool check_usage(const Arguments *arguments, const char *output, GError **error) {
    if (!arguments->operands[0])
        return refuse(error, ERROR_INPUT,
                      "name the analysis: run files, CSV files or folders of them");
    if (!field_has(arguments->options, "file"))
        return refuse(error, ERROR_INPUT,
                      "name the suite that gives the ids and their order with -f");
    return output || refuse(error, ERROR_INPUT, "name the file to write with -o");
}

static bool check_complete(const json_t *summary, const GArray *plan, bool partial,
                           GError **error) {
    int missing = (int)field_int(summary, "no_analysis", 0);
    if (missing == (int)plan->len)
        return refuse(error, ERROR_INPUT,
                      "the analysis covers no position of %s: is -f the suite "
                      "that was analysed?",
                      field_text(summary, "suite", ""));
    for (guint i = 0; !partial && i < plan->len; i++) {
        const Built *built = &g_array_index(plan, Built, i);
        if (built->fate == BUILD_NO_ANALYSIS)
            return refuse(error, ERROR_INPUT,
                          "no analysis for %d of %u positions, the first being %s (line %u): "
                          "analyse the rest, or give --partial to leave them out",
                          missing, plan->len, built->item->id, built->item->line);
    }
    return field_int(summary, "positions", 0) > 0 ||
           refuse(error, ERROR_INPUT,
                  "no position is left: lower --min-gap, or analyse with "
                  "--multipv 2 or more");
}

static bool write_suite(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const Writing *writing = data;
    build_write(stream, writing->plan, writing->rules);
    return true;
}

static void print_warnings(const json_t *warnings) {
    size_t count = json_array_size(warnings);
    for (size_t i = 0; i < MIN(count, WARNINGS_SHOWN); i++) {
        const json_t *warning = json_array_get(warnings, i);
        g_warning("%s: %s", field_text(warning, "id", ""), field_text(warning, "message", ""));
    }
    if (count > WARNINGS_SHOWN)
        g_warning("%zu more tables are flattened: --json lists them all", count - WARNINGS_SHOWN);
}

static bool build(const Arguments *arguments, GError **error) {
    const json_t *options = arguments->options;
    const char *output = field_text(options, "output", NULL);
    if (!check_usage(arguments, output, error))
        return false;
    BuildRules rules = read_rules(options);
    g_autoptr(Suite) suite = shared_positions(arguments, error);
    if (!suite)
        return false;
    g_autoptr(GHashTable) evaluations = evaluations_new();
    for (char **path = arguments->operands; *path; path++)
        if (!evaluations_read(evaluations, *path, error))
            return false;
    g_autoptr(GArray) plan = build_plan(suite, evaluations, &rules);
    g_autoptr(json_t) summary = build_summary(suite, plan, &rules);
    if (!check_complete(summary, plan, field_flag(options, "partial"), error) ||
        !output_write(output, write_suite, &(Writing){plan, &rules}, error))
        return false;
    field_set_int(summary, "unused_analysis", build_count_unused(plan, evaluations));
    field_set_text(summary, "output", output);
    print_warnings(json_object_get(summary, "warnings"));
    if (field_flag(options, "json"))
        shared_print_json(g_steal_pointer(&summary));
    else
        build_text_write(stdout, summary);
    return true;
}

static Status run(const Arguments *arguments, GError **error) {
    return build(arguments, error) ? STATUS_DONE : STATUS_OF_ERROR;
}

const Command build_command = {
    .name = "build",
    .summary = "Make a suite with point tables from analysis",
    .usage = "ANALYSIS... -f SUITE -o OUT.epd [OPTIONS]",
    .examples = "sts_rating build analysis.jsonl -f sts-v3 --preset v6 -o v6.epd\n"
                "sts_rating build csv-folder -f sts-v5 --partial -o part.epd\n",
    .tables = {build_options, selection_options, seed_options, json_options},
    .takes_operands = true,
    .run = run,
};

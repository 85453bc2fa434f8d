#include "cli/analysis_output.h"
#include "cli/comparison_output.h"
#include "cli/leaderboard_output.h"
#include "cli/option_scope.h"
#include "cli/rating_output.h"
#include "cli/report_games.h"
#include "cli/shared.h"
#include "report/rating.h"

static const Option report_options[] = {
    {"transcript", OPTION_TEXT, "ID", "print one position's prompts and replies"},
    {"pgn", OPTION_TEXT, "FILE", "write a match's games"},
    {"markdown", OPTION_TEXT, "FILE", "write a leaderboard as Markdown"},
    {0},
};

static Status print_transcript(const Arguments *arguments, const Summary *summary, GError **error) {
    const char *id = field_text(arguments->options, "transcript", "");
    const Result *result = rating_find_result(summary, id, error);
    if (!result)
        return STATUS_OF_ERROR;
    if (!field_flag(arguments->options, "json")) {
        rating_print_transcript(stdout, result);
        return STATUS_DONE;
    }
    json_t *json = rating_result_to_json(summary, result), *turns = result->answer->transcript;
    field_set(json, "transcript", turns ? json_incref(turns) : json_array());
    shared_print_json(json);
    return STATUS_DONE;
}

static Status report_rating(const Arguments *arguments, const char *path, GError **error) {
    g_autoptr(Summary) summary = rating_load(arguments, path, 0, error);
    if (!summary)
        return STATUS_OF_ERROR;
    if (field_has(arguments->options, "transcript"))
        return print_transcript(arguments, summary, error);
    return rating_output(arguments, summary, path, NULL, error) ? rating_gate(arguments, summary)
                                                                : STATUS_OF_ERROR;
}

static Status report_analysis(const Arguments *arguments, const char *path, GError **error) {
    return analysis_output(arguments, path, error) ? STATUS_DONE : STATUS_OF_ERROR;
}

static Status report_comparison(const Arguments *arguments, const char *path, GError **error) {
    return comparison_output(arguments, path, NULL, NULL, error);
}

static const struct {
    const char *kind;
    Status (*report)(const Arguments *arguments, const char *path, GError **error);
    const char *options; // those that apply
} reports[] = {
    {"rate", report_rating,
     "json file maxpoint skip-bad csv html calibration fail-under transcript"},
    {"compare", report_comparison, COMPARISON_OPTIONS},
    {"analyze", report_analysis, "json"},
    {"match", report_games, "json csv html pgn"},
};

static char *kind_of(const char *path, GError **error) {
    // Telling the kind takes a first look, which would use up a pipe.
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return refuse_null(error, ERROR_INPUT, "%s is a pipe or a folder; name a run file", path);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && !run_file_detect(path) &&
        !g_str_has_suffix(path, ".jsonl"))
        return g_strdup("match"); // the only other thing that can be reported is a games CSV
    g_autoptr(RunReader) reader = run_reader_open(path, error);
    return reader ? g_strdup(field_text(run_reader_header(reader), "kind", "")) : NULL;
}

static Status run(const Arguments *arguments, GError **error) {
    const char *path = arguments->operands[0];
    if (!path) {
        error_set(error, ERROR_INPUT, "name a run file: sts_rating report RUN");
        return STATUS_OF_ERROR;
    }
    if (arguments->operands[1] || field_has(arguments->options, "markdown"))
        return option_scope_check(arguments,
                                  "json file maxpoint skip-bad html markdown calibration",
                                  "a leaderboard", error)
                   ? leaderboard_output(arguments, error)
                   : STATUS_OF_ERROR;
    g_autofree char *kind = kind_of(path, error);
    if (!kind)
        return STATUS_OF_ERROR;
    for (size_t i = 0; i < G_N_ELEMENTS(reports); i++)
        if (g_str_equal(kind, reports[i].kind))
            return option_scope_check(arguments, reports[i].options, path, error)
                       ? reports[i].report(arguments, path, error)
                       : STATUS_OF_ERROR;
    error_set(error, ERROR_INPUT, "%s is a work file of `%s`, which has no report", path, kind);
    return STATUS_OF_ERROR;
}

const Command report_command = {
    .name = "report",
    .summary = "Print a stored run again, rescore it, or rank several runs",
    .usage = "RUN... [OPTIONS]",
    .examples = "sts_rating report run.jsonl --html run.html\n"
                "sts_rating report run.jsonl -f sts-v3\n"
                "sts_rating report runs/*.jsonl --markdown leaderboard.md\n",
    .tables = {suite_options, json_options, rating_output_options, report_options},
    .takes_operands = true,
    .run = run,
};

// sts_rating compare: is the second player better than the first?
#include "cli/comparison_output.h"
#include "cli/option_scope.h"
#include "cli/page_output.h"
#include "cli/rating_output.h"
#include "cli/shared.h"
#include "run/compare.h"

static const Option compare_options[] = {
    {"early-stop", OPTION_FLAG, NULL, "end as soon as the verdict is certain"},
    {"fail-on-regression", OPTION_FLAG, NULL, "exit with 1 when the second player is worse"},
    {"regressions", OPTION_TEXT, "FILE", "write the positions that got worse as EPD"},
    {"improvements", OPTION_TEXT, "FILE", "write the positions that got better as EPD"},
    HTML_OPTION,
    CALIBRATION_OPTION,
    {0},
};

static Status compare_stored(const Arguments *arguments, GError **error) {
    char **paths = arguments->operands;
    if (json_array_size(arguments->players) > 0 || g_strv_length(paths) > 2) {
        error_set(error, ERROR_INPUT,
                  "compare takes two run files or two -e; `report` ranks more runs");
        return STATUS_OF_ERROR;
    }
    if (!option_scope_check(arguments,
                            COMPARISON_OPTIONS " fail-on-regression regressions improvements",
                            "stored runs", error))
        return STATUS_OF_ERROR;
    return comparison_output(arguments, paths[0], paths[1], NULL, error);
}

static Status compare_players(const Arguments *arguments, GError **error) {
    JobOptions options;
    if (!shared_job_options(arguments, &options, error))
        return STATUS_OF_ERROR;
    g_autoptr(Suite) suite = shared_suite(arguments, error);
    if (!suite || !rating_check_calibration(arguments, suite, error))
        return STATUS_OF_ERROR;
    g_autoptr(GPtrArray) players = shared_players(arguments, 2, 2, error);
    if (!players)
        return STATUS_OF_ERROR;
    for (guint i = 0; i < players->len; i++)
        player_spec_default_movetime(players->pdata[i], PLAYER_DEFAULT_MOVETIME_MS);
    g_auto(GStrv) files = shared_list(arguments, "file");
    Contest contest = {suite, players, shared_seed(arguments), files[0],
                       field_flag(arguments->options, "early-stop")};
    g_autoptr(JobResult) result = compare_run(&contest, &options, error);
    return result ? comparison_output(arguments, result->path, NULL, result, error)
                  : STATUS_OF_ERROR;
}

static Status run(const Arguments *arguments, GError **error) {
    if (arguments->operands[0])
        return compare_stored(arguments, error);
    if (json_array_size(arguments->players) > 0)
        return compare_players(arguments, error);
    error_set(error, ERROR_INPUT, "name two run files, or two players: -e OLD -e NEW");
    return STATUS_OF_ERROR;
}

const Command compare_command = {
    .name = "compare",
    .summary = "Tell whether the second of two players or runs is better",
    .usage = "(OLD.jsonl NEW.jsonl | [-f SUITE] -e OLD -e NEW) [OPTIONS]",
    .examples = "sts_rating compare old.jsonl new.jsonl --html changes.html\n"
                "sts_rating compare --nodes 20000 -e ./old -e ./new --fail-on-regression\n"
                "sts_rating compare -e stockfish --nodes 1000 -e stockfish --nodes 10000 "
                "--early-stop\n",
    .tables = {compare_options, suite_options, selection_options, seed_options, job_options,
               budget_options, json_options},
    .player_use = TAKES_ANY_PLAYER,
    .takes_operands = true,
    .run = run,
};

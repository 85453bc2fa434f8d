// sts_rating compare: is the second player better than the first?
#include "cli/arguments.h"
#include "cli/shared.h"
#include "cli/show.h"
#include "cli/status.h"
#include "rating/rate.h"

typedef struct {
    Arguments shared;
    bool early_stop;
} CompareArguments;

static const Option compare_options[] = {
    {"early-stop", OPTION_FIELD(CompareArguments, early_stop), NULL,
     "end as soon as the verdict is certain"},
    {"fail-on-regression", SHARED_FIELD(fail_on_regression), NULL,
     "exit with 1 when the second player is worse", .reports = OF_COMPARISON},
    {"regressions", SHARED_FIELD(regressions), "FILE", "write the positions that got worse as EPD",
     .file = FILE_REPLACED, .reports = OF_COMPARISON},
    {"improvements", SHARED_FIELD(improvements), "FILE",
     "write the positions that got better as EPD", .file = FILE_REPLACED, .reports = OF_COMPARISON},
    HTML_OPTION,
    CALIBRATION_OPTION,
    {0},
};

static Status conclude(const Arguments *arguments, const Comparison *comparison,
                       const JobResult *job, GError **error) {
    if (!comparison)
        return STATUS_OF_ERROR;
    bool is_shown = show_comparison(arguments, comparison, error);
    Status status = status_of_comparison(arguments, comparison, job);
    return is_shown ? status : STATUS_OF_ERROR;
}

static Status compare_stored(const Arguments *arguments, GError **error) {
    char **paths = arguments->operands;
    if (arguments->players->len > 0 || g_strv_length(paths) > 2)
        return refuse_usage(error,
                            "compare takes two run files or two -e; `report` ranks more runs");
    g_auto(Scoring) scoring = {0};
    if (!arguments_check_report(arguments, OF_COMPARISON, "stored runs", error) ||
        !shared_rescoring(arguments, &scoring, error))
        return STATUS_OF_ERROR;
    g_autoptr(Comparison) comparison = comparison_load(paths[0], paths[1], scoring.suite,
                                                       arguments->html, scoring.calibration, error);
    return conclude(arguments, comparison, NULL, error);
}

static Status compare_players(const Arguments *arguments, bool early_stop, GError **error) {
    g_auto(Scoring) scoring = {0};
    g_autoptr(GPtrArray) players =
        shared_scoring(arguments, &scoring, error) ? shared_players(arguments, 2, 2, error) : NULL;
    if (!players)
        return STATUS_OF_ERROR;
    for (guint i = 0; i < players->len; i++)
        player_spec_default_movetime(players->pdata[i], PLAYER_DEFAULT_MOVETIME_MS);
    RateSettings settings = {
        {scoring.suite, arguments->seed, .is_comparison = true, .early_stop = early_stop},
        players,
        arguments->suites ? *arguments->suites : NULL,
        arguments->html};
    g_autoptr(GPtrArray) runs = NULL;
    g_autoptr(JobResult) job = rate_run(&settings, &arguments->job, &runs, error);
    if (!job)
        return STATUS_OF_ERROR;
    g_autoptr(Comparison) comparison =
        comparison_new(g_steal_pointer(&runs->pdata[0]), g_steal_pointer(&runs->pdata[1]),
                       scoring.calibration, job->halted ? NULL : error);
    if (comparison || !job->halted)
        return conclude(arguments, comparison, job, error);
    show_no_answers(arguments, job);
    return status_of_job(job, false);
}

static Status run(Arguments *arguments, GError **error) {
    if (arguments->operands[0])
        return compare_stored(arguments, error);
    if (arguments->players->len > 0)
        return compare_players(arguments, ((CompareArguments *)arguments)->early_stop, error);
    return refuse_usage(error, "name two run files, or two players: -e OLD -e NEW");
}

const Command compare_command = {
    .name = "compare",
    .summary = "Tell whether the second of two players or runs is better",
    .usage = "(OLD.jsonl NEW.jsonl | [-f SUITE] -e OLD -e NEW) [OPTIONS]",
    .examples = "sts_rating compare old.jsonl new.jsonl --html changes.html\n"
                "sts_rating compare --nodes 20000 -e ./old -e ./new --fail-on-regression\n"
                "sts_rating compare -e stockfish --nodes 1000 -e stockfish --nodes 10000 "
                "--early-stop\n",
    .options = {compare_options, suite_options, selection_options, seed_options, job_options,
                budget_options, json_options},
    .size = sizeof(CompareArguments),
    .player_use = TAKES_ANY_PLAYER,
    .operands = &input_files,
    .run = run,
};

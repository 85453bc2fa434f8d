// sts_rating report: stored runs, without their players.
#include "cli/inputs.h"
#include "cli/options/arguments.h"
#include "cli/options/sprt.h"
#include "cli/show.h"
#include "cli/status.h"
#include "compare/leaderboard/leaderboard.h"
#include "job/reader.h"
#include "match/anchors.h"
#include "match/read/sources.h"
#include "render/rating/rating.h"

typedef struct {
    Arguments shared;
    const char *transcript;
    bool history;
    const char *first, **elos;
    SprtArguments sprt;
    bool sprt_gate;
} ReportArguments;

static const Option report_options[] = {
    {"transcript", OPTION_FIELD(ReportArguments, transcript), "ID",
     "print one position's prompts and replies", .reports = OF_RATING, .heading = OUTPUT_HEADING},
    PGN_OPTION("add a match's games to a PGN file"),
    {"first", OPTION_FIELD(ReportArguments, first), "NAME", "give games from this player's side",
     .reports = OF_MATCH},
    {"elo", OPTION_FIELD(ReportArguments, elos), "NAME=ELO",
     "a player's known rating, from which games rate the others; repeatable", .reports = OF_MATCH},
    SPRT_OPTIONS(ReportArguments, "test all the games' pairs for ELO0 or ELO1"),
    {"sprt-gate", OPTION_FIELD(ReportArguments, sprt_gate), NULL,
     "exit with 1 unless ELO1 is accepted", .reports = OF_MATCH, .heading = GATE_HEADING},
    {"history", OPTION_FIELD(ReportArguments, history), NULL,
     "show the runs as builds in order, and mark steps", .reports = OF_HISTORY},
    MARKDOWN_OPTION("write a leaderboard or a history as Markdown"),
    BLUNDERS_OPTION,
    FILTER_OPTION,
    FAIL_ON_REGRESSION_OPTION,
    {0},
};

static bool show_transcript(const Arguments *arguments, const RatingRun *run, const char *id,
                            GError **error) {
    const Result *result = rating_run_find(run, id, error);
    if (result && arguments->json)
        show_json(rating_transcript_json(run, result));
    else if (result)
        rating_print_transcript(stdout, result);
    return result;
}

static Status report_rating(const Arguments *arguments, const Rescoring *scoring, GError **error) {
    const char *id = ((const ReportArguments *)arguments)->transcript;
    g_autoptr(GPtrArray) runs =
        rating_runs_load(*arguments->operands, scoring->suite, id || arguments->html, error);
    if (!runs || !rating_runs_filter(runs, scoring->filter, error) ||
        !status_check_suite(arguments, ((RatingRun *)runs->pdata[0])->plan.suite, error))
        return STATUS_OF_ERROR;
    g_autoptr(Summary) summary =
        summary_new(g_steal_pointer(&runs->pdata[0]), scoring->calibration, error);
    if (summary && id)
        return status_if(show_transcript(arguments, summary->run, id, error));
    return summary && show_rating(arguments, summary, NULL, error)
               ? status_of_rating(arguments, summary, NULL)
               : STATUS_OF_ERROR;
}

static Status report_comparison(const Arguments *arguments, const Rescoring *scoring,
                                GError **error) {
    g_autoptr(Comparison) comparison =
        comparison_load(*arguments->operands, NULL, scoring, arguments->html, error);
    return conclude_comparison(arguments, comparison, NULL, NULL, error);
}

static Status report_leaderboard(const Arguments *arguments, const Rescoring *scoring,
                                 GError **error) {
    g_autoptr(GPtrArray) rankings = leaderboard_load(arguments->operands, scoring, error);
    return status_if(rankings && show_leaderboard(arguments, rankings, error));
}

static Status report_history(const Arguments *arguments, const Rescoring *scoring, GError **error) {
    g_autoptr(History) history = history_load(arguments->operands, scoring, error);
    return status_if(history && show_history(arguments, history, error));
}

static Status report_analysis(const Arguments *arguments, G_GNUC_UNUSED const Rescoring *scoring,
                              GError **error) {
    g_autoptr(AnalysisSummary) summary = analysis_summary_load(*arguments->operands, error);
    if (summary)
        show_analysis(arguments, summary);
    return status_if(summary);
}

static Status report_review(const Arguments *arguments, G_GNUC_UNUSED const Rescoring *scoring,
                            GError **error) {
    return status_if(show_review(arguments, *arguments->operands, error));
}

static Status report_match(const Arguments *arguments, G_GNUC_UNUSED const Rescoring *scoring,
                           GError **error) {
    const ReportArguments *own = (const ReportArguments *)arguments;
    MatchSources sources = {(const char *const *)arguments->operands, own->first};
    if (!sprt_arguments_plan(&own->sprt, &sources.sprt, error))
        return STATUS_OF_ERROR;
    g_autoptr(MatchSummary) summary = match_summary_pool(&sources, error);
    if (summary && !match_anchor(summary, own->elos, error))
        return STATUS_OF_ERROR;
    if (summary && own->sprt_gate && !summary->sprt)
        return refuse_usage(error, "--sprt-gate needs --sprt, or the run file of one SPRT");
    return conclude_match(arguments, summary, NULL, own->sprt_gate, error);
}

typedef struct {
    const char *run_kind;
    ReportKind kind;
    Status (*show)(const Arguments *arguments, const Rescoring *scoring, GError **error);
} Report;

static const Report leaderboard = {NULL, OF_LEADERBOARD, report_leaderboard};
static const Report history = {NULL, OF_HISTORY, report_history};
static const Report reports[] = {
    {"match", OF_MATCH, report_match},
    {"rate", OF_RATING, report_rating},
    {"compare", OF_COMPARISON, report_comparison},
    {"analyze", OF_ANALYSIS, report_analysis},
    {"review", OF_REVIEW, report_review},
};

static const Report *report_of(const char *path, GError **error) {
    // Telling the kind takes a first look, which would use up a pipe.
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return refuse_null(error, ERROR_INPUT, "%s is a pipe or a folder; name a run file", path);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && !run_file_detect(path) &&
        !g_str_has_suffix(path, ".jsonl"))
        return &reports[0]; // the only other things that can be reported are PGN and a games CSV
    g_autoptr(RunReader) reader = run_reader_open(path, error);
    if (!reader)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(reports); i++)
        if (run_header_is(run_reader_header(reader), reports[i].run_kind))
            return &reports[i];
    return refuse_null(error, ERROR_INPUT, "%s is a work file of `%s`, which has no report", path,
                       run_reader_header(reader)->kind);
}

static bool are_games(char **paths) {
    for (; *paths; paths++)
        if (report_of(*paths, NULL) != &reports[0])
            return false;
    return true;
}

static Status run(Arguments *arguments, GError **error) {
    const char *path = arguments->operands[0];
    if (!path)
        return refuse_usage(error, "name a run file: sts_rating report RUN");
    bool ranks = (arguments->operands[1] || arguments->markdown) && !are_games(arguments->operands);
    bool in_order = ((const ReportArguments *)arguments)->history;
    const char *subject = in_order ? "a history" : ranks ? "a leaderboard" : path;
    const Report *report = in_order ? &history : ranks ? &leaderboard : report_of(path, error);
    g_auto(Rescoring) scoring = {0};
    if (!report || !arguments_check_report(arguments, report->kind, subject, error) ||
        !inputs_rescoring(arguments, &scoring, error))
        return STATUS_OF_ERROR;
    return report->show(arguments, &scoring, error);
}

const Command report_command = {
    .name = "report",
    .summary = "Print a stored run again, rescore it, rank runs or pool games",
    .usage = "RUN... [OPTIONS]",
    .examples = "sts_rating report run.jsonl --html run.html\n"
                "sts_rating report run.jsonl -f sts-v3\n"
                "sts_rating report runs/*.jsonl --markdown leaderboard.md\n"
                "sts_rating report v1.jsonl v2.jsonl v3.jsonl --history --html history.html\n"
                "sts_rating report match1.jsonl match2.jsonl fastchess.pgn --sprt 0,5\n",
    .common = "html csv markdown json file history",
    .notes = "With -f, the stored answers are scored again by that suite.\n",
    .options = {suite_options, json_options, rating_options, report_options},
    .size = sizeof(ReportArguments),
    .operands = &input_files,
    .run = run,
};

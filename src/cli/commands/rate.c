// sts_rating rate: one player on a suite.
#include "cli/ccrl.h"
#include "cli/defaults.h"
#include "cli/dry_run.h"
#include "cli/inputs.h"
#include "cli/show.h"
#include "cli/status.h"
#include "rating/timing/reference_time.h"
#include "render/rating/rating.h"

#define REPORT_FILE "STS_Rating.txt"
#define LOG_FILE "STS_Rating.log"

typedef struct {
    Arguments shared;
    bool ccrl, getrating, log, no_report_file;
    const char *report_file, *missed, *export_prompts, *export_batch;
} RateArguments;

#define FIELD(field) OPTION_FIELD(RateArguments, field)

static const Option rate_options[] = {
    {"ccrl", FIELD(ccrl), NULL, "estimate an engine's CCRL Blitz rating; the one to use",
     .heading = RATING_HEADING},
    {"getrating", FIELD(getrating), NULL,
     "the original script's timing; only to match old STS ratings"},
    {"log", FIELD(log), NULL, "short for --log-file " LOG_FILE "; also saves missed positions",
     .heading = OUTPUT_HEADING},
    {"report-file", FIELD(report_file), "FILE", "append the text report there [" REPORT_FILE "]",
     .yields_to = {"no-report-file"}, .file = FILE_APPENDED},
    {"no-report-file", FIELD(no_report_file), NULL, "append the report nowhere"},
    {"export-prompts", FIELD(export_prompts), "FILE",
     "write the prompts for your own program to ask; send nothing", .file = FILE_REPLACED,
     .heading = "Asking a model elsewhere"},
    {"export-batch", FIELD(export_batch), "FILE",
     "write them for the batch API of OpenAI or Anthropic instead", .file = FILE_REPLACED},
    {0},
};

static const Option implied_files[] = {
    {"log", FIELD(missed), .file = FILE_REPLACED},
    {0},
};

static const char *missed_path(const char *run_path) {
    size_t stem = strlen(run_path) - (g_str_has_suffix(run_path, ".jsonl") ? strlen(".jsonl") : 0);
    g_autofree char *path = g_strdup_printf("%.*s-missed.epd", (int)stem, run_path);
    return g_intern_string(path);
}

static bool exports(const RateArguments *own) {
    return own->export_prompts || own->export_batch;
}

// Prompts alone are the same for every chat model.
static void add_unnamed_model(Arguments *arguments) {
    PlayerSettings model = player_settings_copy(&arguments->for_all);
    model.engine = "llm:vllm/model";
    g_array_append_val(arguments->players, model);
}

static void complete(Arguments *arguments) {
    RateArguments *own = (RateArguments *)arguments;
    if (own->export_prompts && !own->export_batch && arguments->players->len == 0)
        add_unnamed_model(arguments);
    if (own->no_report_file || arguments->dry_run || exports(own) || arguments->job.shard.count)
        own->report_file = NULL;
    else if (!own->report_file)
        own->report_file = REPORT_FILE;
    if (own->log && arguments->players->len > 0 && !arguments_player(arguments, 0)->log_file)
        arguments_player(arguments, 0)->log_file = LOG_FILE;
    if (own->log && arguments->job.path)
        own->missed = missed_path(arguments->job.path);
}

static bool choose_time(const RateArguments *own, RateSettings *settings, gint64 movetime_ms,
                        GError **error) {
    if (own->ccrl)
        return ccrl_prepare(&own->shared, settings, error);
    PlayerSpec *player = player_spec_at(settings->players, 0);
    settings->plan.has_reference_time =
        own->getrating && player_is_engine(&player->info) && !limit_is_set(&player->limit);
    if (settings->plan.has_reference_time &&
        !reference_time_choose(settings, &own->shared.job, &movetime_ms, error))
        return false;
    if (own->getrating && !settings->plan.has_reference_time)
        g_warning("--getrating does nothing: it chooses the time for an engine that has no limit");
    player_spec_default_movetime(player, movetime_ms);
    return true;
}

static bool write_report(FILE *stream, const void *summary, G_GNUC_UNUSED GError **error) {
    rating_print_text(stream, summary);
    fputc('\n', stream);
    return true;
}

// The run file holds the result, so a folder that cannot be written is only a warning.
static void append_report(const char *path, const Summary *summary) {
    g_autoptr(GError) error = NULL;
    if (!output_append(path, write_report, summary, &error))
        g_warning("cannot append the report: %s", error->message);
}

static bool write_missed(const RatingRun *run, GError **error) {
    g_message("Positions that %s: %s",
              run->plan.suite->has_values ? "were blundered" : "scored nothing",
              missed_path(run->path));
    return output_write(missed_path(run->path), rating_write_missed, run, error);
}

static Status rate(const RateArguments *own, const RateSettings *settings,
                   const Calibration *calibration, GError **error) {
    const Arguments *arguments = &own->shared;
    g_autoptr(GPtrArray) runs = NULL;
    g_autoptr(JobResult) job = rate_run(settings, &arguments->job, &runs, error);
    if (!job)
        return STATUS_OF_ERROR;
    if (job->done == 0) {
        show_no_answers(arguments, job);
        return status_of_job(job, false);
    }
    g_autoptr(Summary) summary = summary_new(g_steal_pointer(&runs->pdata[0]), calibration, error);
    if (!summary)
        return STATUS_OF_ERROR;
    if (!job->halted && own->report_file)
        append_report(own->report_file, summary);
    // A run of nothing but faults leaves the files of an earlier one as they are.
    bool has_failed = job->halted && summary->faults >= job->done;
    Arguments shown = *arguments;
    if (has_failed)
        shown.csv = shown.html = shown.findings = NULL;
    bool is_shown = show_rating(&shown, summary,
                                job->halted ? NULL : player_spec_at(settings->players, 0), error) &&
                    (!own->log || has_failed || write_missed(summary->run, error));
    Status status = status_of_rating(arguments, summary, job);
    return is_shown ? status : STATUS_OF_ERROR;
}

static Status run(Arguments *arguments, GError **error) {
    RateArguments *own = (RateArguments *)arguments;
    if (own->export_batch && arguments->players->len == 0)
        return refuse_usage(error,
                            "name the model that the batch is for, as in -e llm:openai/MODEL");
    own->ccrl = own->ccrl || defaults_mean_ccrl(arguments);
    if (own->ccrl && !ccrl_take_arguments(arguments, error))
        return STATUS_OF_ERROR;
    g_auto(Rescoring) scoring = {0};
    RateSettings settings = {0};
    gint64 movetime_ms;
    bool is_prepared = defaults_prepare(arguments, &settings, &scoring, &movetime_ms, error);
    G_GNUC_UNUSED g_autoptr(GPtrArray) players = settings.players;
    if (!is_prepared || !status_check_suite(arguments, scoring.suite, error) ||
        !choose_time(own, &settings, movetime_ms, error))
        return STATUS_OF_ERROR;
    if (scoring.suite->is_puzzles && arguments_player(arguments, 0)->stop_when_solved)
        g_warning("--stop-when-solved does nothing for puzzles");
    if (arguments->dry_run || exports(own))
        return dry_run(arguments, &settings, own->export_prompts, own->export_batch, error);
    return rate(own, &settings, scoring.calibration, error);
}

const Command rate_command = {
    .name = "rate",
    .summary = "Score a player on a suite and estimate its rating",
    .usage = "[-f SUITE] -e PLAYER [OPTIONS]",
    .examples = "sts_rating -e ./my-engine\n"
                "sts_rating -e stockfish --nodes 1000\n"
                "sts_rating -f sts-v5 -e ./my-engine -t 1 -h 128 --getrating\n"
                "sts_rating -e llm:openai/MODEL --limit 150 --out model.jsonl --resume\n",
    .common = "engine file movetime nodes limit out resume json",
    .notes = "An engine with no suite and no limit gets the --ccrl run. Otherwise, without -f, an\n"
             "engine gets 1500 positions of fresh-v2 [100 ms each], and others 200 of all-moves.\n"
             "A suite named with -f is used whole [1000 ms each].\n",
    .options = {suite_options, selection_options, seed_options, job_options, asking_options,
                budget_options, json_options, rating_options, rate_options},
    .size = sizeof(RateArguments),
    .player_use = TAKES_ANY_PLAYER,
    .scores_positions = true,
    .complete = complete,
    .implied = implied_files,
    .run = run,
};

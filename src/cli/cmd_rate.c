#include "base/text.h"
#include "cli/page_output.h"
#include "cli/rating_output.h"
#include "cli/shared.h"
#include "os/output.h"
#include "report/rating.h"
#include "run/rate.h"
#include "run/reference_time.h"
#include "run/run_path.h"

#define REPORT_FILE "STS_Rating.txt"
#define LOG_FILE "STS_Rating.log"

static const Option rate_options[] = {
    {"getrating", OPTION_FLAG, NULL, "use the classic rating's time for this CPU"},
    {"log", OPTION_FLAG, NULL, "keep " LOG_FILE " and the missed positions"},
    {"report-file", OPTION_TEXT, "FILE", "append the report there [" REPORT_FILE "]"},
    {"no-report-file", OPTION_FLAG, NULL, "append the report nowhere"},
    {"dry-run", OPTION_FLAG, NULL, "show the first request and the size; run nothing"},
    {0},
};

typedef struct {
    Summary *summary;
    bool keeps_transcripts;
} Observer;

static Observer *observer_of(void *tasks) {
    return ((RateTasks *)tasks)->observer;
}

static bool begin(json_t *header, void *tasks, GError **error) {
    Observer *observer = observer_of(tasks);
    observer->summary = summary_new(header, 0, error);
    if (observer->summary)
        observer->summary->keeps_transcripts = observer->keeps_transcripts;
    return observer->summary;
}

static bool collect(json_t *record, void *tasks, GError **error) {
    return summary_add(record, observer_of(tasks)->summary, error);
}

static char *running_score(void *tasks) {
    const Tally *all = &observer_of(tasks)->summary->all;
    return all->score.count > 0 ? g_strdup_printf("score %.1f%%", tally_percent(all)) : NULL;
}

// The benchmark never gives quite the same time twice, so a resumed run keeps its first one.
static gint64 stored_reference_time(const JobOptions *options) {
    g_autofree char *path = options->path ? g_strdup(options->path) : run_path_newest("rate");
    g_autoptr(RunReader) reader = options->resume && path ? run_reader_open(path, NULL) : NULL;
    const json_t *header = reader ? run_reader_header(reader) : NULL;
    if (!field_flag(json_object_get(header, "about"), "reference_time"))
        return 0;
    const json_t *player = json_array_get(json_object_get(header, "players"), 0);
    return field_int(json_object_get(player, "settings"), "movetime", 0);
}

static bool choose_time(const Arguments *arguments, const JobOptions *options, RateTasks *tasks,
                        GError **error) {
    PlayerSpec *player = tasks->players->pdata[0];
    gint64 movetime_ms = PLAYER_DEFAULT_MOVETIME_MS;
    if (field_flag(arguments->options, "getrating") && player_spec_is_engine(player) &&
        !limit_is_set(&player->limit)) {
        movetime_ms = stored_reference_time(options);
        movetime_ms = movetime_ms > 0 ? movetime_ms : reference_time_ms();
        if (options->shard_count > 1)
            return refuse(error, ERROR_INPUT,
                          "shards need one time, and --getrating measures it anew: "
                          "give each --movetime %d",
                          (int)movetime_ms);
        field_set_flag(tasks->about, "reference_time", true);
    }
    player_spec_default_movetime(player, movetime_ms);
    return true;
}

static Status print_dry_run(const Arguments *arguments, const RateTasks *tasks) {
    g_autofree char *request = rate_preview(tasks);
    const PlayerSpec *player = tasks->players->pdata[0];
    guint positions = tasks->suite->items->len;
    if (field_flag(arguments->options, "json")) {
        shared_print_json(json_pack("{s{so},si,so}", "player", "name", value_text(player->name),
                                    "positions", positions, "request", value_text(request)));
        return STATUS_DONE;
    }
    g_autofree char *shown = text_block(request ? request : ""),
                    *name = text_line(tasks->suite->name);
    printf("%s would be asked %u positions of %s.\n", player->name, positions, name);
    if (request)
        printf("The first request:\n\n%s\n", shown);
    return STATUS_DONE;
}

static bool write_missed(const char *run_path, Summary *summary, GError **error) {
    size_t stem = strlen(run_path) - (g_str_has_suffix(run_path, ".jsonl") ? strlen(".jsonl") : 0);
    g_autofree char *path = g_strdup_printf("%.*s-missed.epd", (int)stem, run_path);
    g_message("Positions that scored nothing: %s", path);
    return output_write(path, rating_write_missed, summary, error);
}

static Status conclude(const Arguments *arguments, Summary *summary, const JobResult *result,
                       GError **error) {
    const json_t *options = arguments->options;
    if (summary->results->len == 0)
        return shared_no_answers(arguments, result);
    summary_finish(summary);
    bool appends =
        !result->halted && !field_has(options, "shard") && !field_flag(options, "no-report-file");
    const char *append_to = appends ? field_text(options, "report-file", REPORT_FILE) : NULL;
    bool written = rating_calibrate(arguments, summary, error) &&
                   rating_output(arguments, summary, result->path, append_to, error) &&
                   (!field_flag(options, "log") || write_missed(result->path, summary, error));
    Status status = shared_job_status(result, summary_faults(summary) > 0);
    if (!written)
        return STATUS_OF_ERROR;
    return status == STATUS_DONE ? rating_gate(arguments, summary) : status;
}

static Status run(const Arguments *arguments, GError **error) {
    JobOptions options;
    json_t *settings = json_array_get(arguments->players, 0);
    if (field_flag(arguments->options, "log") && settings && !field_has(settings, "log-file"))
        field_set_text(settings, "log-file", LOG_FILE);
    if (settings && field_flag(arguments->options, "dry-run")) // which needs no key
        field_set_flag(settings, "dry-run", true);
    if (!shared_job_options(arguments, &options, error))
        return STATUS_OF_ERROR;
    g_autoptr(Suite) suite = shared_suite(arguments, error);
    if (!suite || !rating_check_calibration(arguments, suite, error))
        return STATUS_OF_ERROR;
    g_autoptr(GPtrArray) players = shared_players(arguments, 1, 1, error);
    if (!players)
        return STATUS_OF_ERROR;
    g_auto(GStrv) files = shared_list(arguments, "file");
    g_autoptr(RateTasks) tasks = rate_tasks_new(suite, players, shared_seed(arguments), files[0]);
    if (!choose_time(arguments, &options, tasks, error))
        return STATUS_OF_ERROR;
    if (field_flag(arguments->options, "dry-run"))
        return print_dry_run(arguments, tasks);

    Observer observer = {.keeps_transcripts = page_is_wanted(arguments)};
    tasks->observer = &observer;
    Job job = rate_job(tasks);
    job.begin = begin;
    job.collect = collect;
    job.status = running_score;
    g_autoptr(JobResult) result = job_run(&job, &options, error);
    g_autoptr(Summary) summary = observer.summary;
    return result ? conclude(arguments, summary, result, error) : STATUS_OF_ERROR;
}

const Command rate_command = {
    .name = "rate",
    .summary = "Score a player on a suite and estimate its rating",
    .usage = "[-f SUITE] -e PLAYER [OPTIONS]",
    .examples = "sts_rating -e stockfish --movetime 100\n"
                "sts_rating -f sts-v5 -e ./my-engine -t 1 -h 128 --getrating\n"
                "sts_rating -e llm:openai/MODEL --limit 150 --out model.jsonl --resume\n",
    .tables = {suite_options, selection_options, seed_options, job_options, budget_options,
               json_options, rating_output_options, rate_options},
    .player_use = TAKES_ANY_PLAYER,
    .run = run,
};

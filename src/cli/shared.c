#include "cli/shared.h"

#include "cli/console.h"
#include "os/process.h"

#include <stdio.h>

enum { MAX_JOBS = 1024, MAX_SHARDS = 100000 };

const Option suite_options[] = {
    {"file", OPTION_LIST, "SUITE", "a file, fresh or sts-v3 to sts-v6; repeatable", .letter = 'f',
     .alias = "epd-file"},
    {"maxpoint", OPTION_INTEGER, "N", "the points of a best move [from the file]", 1, 1e6},
    {"skip-bad", OPTION_FLAG, NULL, "leave out unusable suite lines"},
    {0},
};

const Option selection_options[] = {
    {"limit", OPTION_INTEGER, "N", "N positions, spread evenly over the themes", 1, 1e8},
    {"filter", OPTION_TEXT, "REGEX", "only positions whose id matches"},
    {0},
};

const Option seed_options[] = {
    {"seed", OPTION_INTEGER, "N", "the seed of all random choices [1]", 0, 0x1p63},
    {0},
};

const Option job_options[] = {
    {"jobs", OPTION_INTEGER, "N", "players working at once [what the machine allows]", 1, MAX_JOBS,
     .letter = 'j'},
    {"out", OPTION_TEXT, "FILE", "the run file [a new one in sts-runs/]"},
    {"resume", OPTION_FLAG, NULL, "go on with the run file"},
    {"shard", OPTION_TEXT, "I/N", "do part I of N; see merge"},
    {0},
};

const Option budget_options[] = {
    {"max-total-tokens", OPTION_INTEGER, "N", "stop, resumably, after N tokens in all", 1, 1e15},
    {0},
};

const Option json_options[] = {
    {"json", OPTION_FLAG, NULL, "print one JSON object instead of text"},
    {0},
};

char **shared_list(const Arguments *arguments, const char *name) {
    const json_t *values = json_object_get(arguments->options, name);
    char **list = g_new0(char *, json_array_size(values) + 1);
    for (size_t i = 0; i < json_array_size(values); i++)
        list[i] = g_strdup(json_string_value(json_array_get(values, i)));
    return list;
}

guint64 shared_seed(const Arguments *arguments) {
    return (guint64)field_int(arguments->options, "seed", 1);
}

static Suite *load(const Arguments *arguments, bool allow_unsolved, GError **error) {
    const json_t *options = arguments->options;
    SuiteRequest request = {.max_points =
                                allow_unsolved ? 0 : (int)field_int(options, "maxpoint", 0),
                            .skip_bad = field_flag(options, "skip-bad"),
                            .filter = field_text(options, "filter", NULL),
                            .limit = (guint)field_int(options, "limit", 0),
                            .seed = shared_seed(arguments),
                            .allow_unsolved = allow_unsolved};
    g_auto(GStrv) sources = shared_list(arguments, "file");
    return suite_load(*sources ? (const char *const *)sources : (const char *[]){"fresh", NULL},
                      &request, error);
}

Suite *shared_suite(const Arguments *arguments, GError **error) {
    return load(arguments, false, error);
}

Suite *shared_positions(const Arguments *arguments, GError **error) {
    return load(arguments, true, error);
}

static bool is_other_provider(const json_t *first, const json_t *second) {
    const char *one = field_text(first, "engine", ""), *other = field_text(second, "engine", "");
    return g_str_has_prefix(one, "llm:") && g_str_has_prefix(other, "llm:") &&
           g_ascii_strncasecmp(one, other, strcspn(one, "/") + 1) != 0;
}

// Options before the first -e reach every player, but a key belongs to one provider.
static bool check_key_files(const json_t *players, GError **error) {
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *player = json_array_get(players, i);
        for (size_t j = 0; j < i; j++) {
            const json_t *earlier = json_array_get(players, j);
            if (json_equal(json_object_get(player, "key-file"),
                           json_object_get(earlier, "key-file")) &&
                is_other_provider(player, earlier))
                return refuse(error, ERROR_INPUT,
                              "one --key-file would go to two providers; give it "
                              "after the -e that it belongs to");
        }
    }
    return true;
}

GPtrArray *shared_players(const Arguments *arguments, guint least, guint most, GError **error) {
    size_t count = json_array_size(arguments->players);
    if (count == 0 && least == 1)
        return refuse_null(error, ERROR_INPUT, "name the player with -e, such as -e stockfish");
    if (count < least || count > most)
        return refuse_null(error, ERROR_INPUT, "this command takes %s %u -e, not %zu",
                           least == most   ? "exactly"
                           : count < least ? "at least"
                                           : "at most",
                           count < least ? least : most, count);
    if (!check_key_files(arguments->players, error))
        return NULL;
    g_autoptr(GPtrArray) specs = g_ptr_array_new_with_free_func((GDestroyNotify)player_spec_free);
    for (size_t i = 0; i < count; i++) {
        PlayerSpec *spec = player_spec_new(json_array_get(arguments->players, i), error);
        if (!spec)
            return NULL;
        g_ptr_array_add(specs, spec);
    }
    return g_steal_pointer(&specs);
}

static bool read_shard(const char *text, JobOptions *options, GError **error) {
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    guint64 index, count;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, MAX_SHARDS, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, NULL))
        return refuse(error, ERROR_INPUT, "--shard takes I/N with I from 1 to N, not '%s'", text);
    options->shard_index = (guint)index;
    options->shard_count = (guint)count;
    return true;
}

bool shared_job_options(const Arguments *arguments, JobOptions *options, GError **error) {
    const json_t *given = arguments->options;
    *options = (JobOptions){.path = field_text(given, "out", NULL),
                            .resume = field_flag(given, "resume"),
                            .jobs = (guint)field_int(given, "jobs", 0),
                            .max_total_tokens = field_int(given, "max-total-tokens", 0),
                            .on_progress = console_progress};
    process_allow(4 * MAX_JOBS);
    const char *shard = field_text(given, "shard", NULL);
    return !shard || read_shard(shard, options, error);
}

Status shared_job_status(const JobResult *result, bool had_faults) {
    if (!result->halted)
        return had_faults ? STATUS_FAULTS : STATUS_DONE;
    fflush(stdout);
    bool interrupted = error_is(result->halted, ERROR_INTERRUPTED);
    if (!interrupted)
        console_error(result->halted->message);
    g_autofree char *path = g_shell_quote(result->path);
    g_message("%s with %u done and %u to do. To go on, repeat the command with --out %s --resume",
              interrupted ? "Interrupted" : "Stopped", result->done, result->missing, path);
    return interrupted ? STATUS_INTERRUPTED : STATUS_FAULTS;
}

Status shared_no_answers(const Arguments *arguments, const JobResult *result) {
    if (field_flag(arguments->options, "json"))
        shared_print_json(json_pack("{si,sb,so}", "positions", 0, "complete", !result->halted,
                                    "run_file", value_text(result->path)));
    return shared_job_status(result, false);
}

Status shared_incomplete(const char *gate) {
    fflush(stdout);
    g_message("An incomplete run cannot pass --%s; finish it with --resume", gate);
    return STATUS_FAULTS;
}

void shared_print_json(json_t *json) {
    json_dumpf(json, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    putchar('\n');
    json_decref(json);
}

#include "cli/leaderboard_output.h"

#include "cli/page_output.h"
#include "cli/rating_output.h"
#include "cli/shared.h"
#include "os/output.h"
#include "report/leaderboard.h"

static bool count_answer(G_GNUC_UNUSED json_t *record, void *count, G_GNUC_UNUSED GError **error) {
    ++*(size_t *)count;
    return true;
}

// `report sts-runs/*` also meets matches, analyses, runs that never began and other files,
// which are passed over.
static bool add_run(json_t *leaderboard, const Arguments *arguments, const char *path,
                    GError **error) {
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !run_file_detect(path)) {
        g_warning("%s is left out: it is no run file", path);
        return true;
    }
    g_autoptr(RunReader) reader = run_reader_open(path, error);
    if (!reader)
        return false;
    const json_t *header = run_reader_header(reader);
    const char *kind = field_text(header, "kind", "");
    if (!g_str_equal(kind, "rate") && !g_str_equal(kind, "compare")) {
        g_warning("%s is left out: a run of `%s` has no score", path, kind);
        return true;
    }
    size_t players = json_array_size(json_object_get(header, "players")), answered = 0;
    if (!run_reader_each(reader, count_answer, &answered, error))
        return false;
    if (answered < players) {
        g_warning("%s is left out: it has no answers yet", path);
        return true;
    }
    for (guint i = 0; i < players; i++) {
        g_autoptr(Summary) summary = rating_load(arguments, path, i, error);
        if (!summary)
            return false;
        leaderboard_add(leaderboard, summary, path);
    }
    return true;
}

Status leaderboard_output(const Arguments *arguments, GError **error) {
    g_autoptr(json_t) leaderboard = leaderboard_new();
    for (char **path = arguments->operands; *path; path++)
        if (!add_run(leaderboard, arguments, *path, error))
            return STATUS_OF_ERROR;
    size_t boards = json_array_size(json_object_get(leaderboard, "boards"));
    if (boards == 0) {
        error_set(error, ERROR_INPUT,
                  "a leaderboard needs runs of `rate`; report others one by one");
        return STATUS_OF_ERROR;
    }
    if (boards > 1)
        g_message("The runs differ in suite, scale or themes, so there are %zu rankings; -f SUITE "
                  "scores all by one suite's tables",
                  boards);
    leaderboard_finish(leaderboard);
    if (field_flag(arguments->options, "json"))
        shared_print_json(json_incref(leaderboard));
    else
        leaderboard_print_text(stdout, leaderboard);
    const char *markdown = field_text(arguments->options, "markdown", NULL);
    bool written =
        (!markdown || output_write(markdown, leaderboard_write_markdown, leaderboard, error)) &&
        page_output(arguments, "leaderboard", leaderboard, error);
    return written ? STATUS_DONE : STATUS_OF_ERROR;
}

#include "rating/summary/run_files.h"

#include "job/reader.h"

// `report sts-runs/*` also meets matches, analyses and other files.
static bool has_no_score(const char *path) {
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !run_file_detect(path)) {
        g_warning("%s is left out: it is no run file", path);
        return true;
    }
    g_autoptr(RunReader) reader = run_reader_open(path, NULL);
    const RunHeader *header = reader ? run_reader_header(reader) : NULL;
    if (!header || run_header_is(header, "rate") || run_header_is(header, "compare"))
        return false;
    g_warning("%s is left out: a run of `%s` has no score", path, header->kind);
    return true;
}

static bool each_in_file(const char *path, const Rescoring *rescoring, SummaryFunc on_summary,
                         void *data, GError **error) {
    g_autoptr(GPtrArray) runs = rating_runs_load(path, rescoring->suite, false, error);
    if (!runs)
        return false;
    for (guint i = 0; i < runs->len; i++) {
        if (!rating_run_check_begun(runs->pdata[i], NULL)) {
            g_warning("%s is left out: it has no answers yet", path);
            return true;
        }
    }
    if (!rating_runs_filter(runs, rescoring->filter, error))
        return false;
    for (guint i = 0; i < runs->len; i++) {
        Summary *summary =
            summary_new(g_steal_pointer(&runs->pdata[i]), rescoring->calibration, error);
        if (!summary || !on_summary(summary, data, error))
            return false;
    }
    return true;
}

bool run_files_each(char *const *paths, const Rescoring *rescoring, SummaryFunc on_summary,
                    void *data, GError **error) {
    for (; *paths; paths++)
        if (!has_no_score(*paths) && !each_in_file(*paths, rescoring, on_summary, data, error))
            return false;
    return true;
}

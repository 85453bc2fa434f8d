#include "job/run_path.h"

#include "os/process.h"

#include <errno.h>

static bool describes_same_run(const char *path, const RunHeader *header, const Growth *growth) {
    g_autoptr(RunReader) reader = run_reader_open(path, NULL);
    return reader && resume_check(path, run_reader_header(reader), header, growth, NULL);
}

// Names hold the time, so the newest sorts last. A NULL header matches any run.
static char *newest_run(const char *kind, const RunHeader *header, const Growth *growth) {
    g_autoptr(GDir) folder = g_dir_open(RUN_FOLDER, 0, NULL);
    char *newest = NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(RUN_FOLDER, name, NULL);
        if (g_str_has_prefix(name, kind) && g_strcmp0(path, newest) > 0 &&
            (!header || describes_same_run(path, header, growth))) {
            g_free(newest);
            newest = g_steal_pointer(&path);
        }
    }
    return newest;
}

char *run_path_newest(const char *kind) {
    return newest_run(kind, NULL, NULL);
}

char *run_path_to_resume(const RunHeader *header, const Growth *growth, GError **error) {
    char *path = newest_run(header->kind, header, NULL);
    path = path ? path : newest_run(header->kind, header, growth);
    return path ? path
                : refuse_null(error, ERROR_INPUT,
                              "no run in " RUN_FOLDER "/ has this suite, player and settings. "
                              "Name the file with --out, or leave out --resume");
}

char *run_path_new(const char *kind, GError **error) {
    if (g_mkdir_with_parents(RUN_FOLDER, 0777) != 0)
        return refuse_null(error, ERROR_INPUT, "cannot make " RUN_FOLDER "/: %s. Use --out FILE",
                           g_strerror(errno));
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%Y%m%d-%H%M%S");
    return g_strdup_printf(RUN_FOLDER "/%s-%s-%d.jsonl", kind, time, process_own_id());
}

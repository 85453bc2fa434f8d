#include "job/run_path.h"

#include "os/process.h"

#include <errno.h>

// Names hold the time, so the newest sorts last.
char *run_path_newest(const char *kind, HeaderTest fits, const void *data) {
    g_autoptr(GDir) folder = g_dir_open(RUN_FOLDER, 0, NULL);
    char *newest = NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(RUN_FOLDER, name, NULL);
        bool is_newer = g_str_has_prefix(name, kind) && g_strcmp0(path, newest) > 0;
        g_autoptr(RunHeader) stored = is_newer ? run_file_header(path) : NULL;
        if (stored && fits(stored, data)) {
            g_free(newest);
            newest = g_steal_pointer(&path);
        }
    }
    return newest;
}

typedef struct {
    const RunHeader *header;
    const Growth *growth;
} Wanted;

static bool can_resume(const RunHeader *stored, const void *data) {
    const Wanted *wanted = data;
    return resume_check("", stored, wanted->header, wanted->growth, NULL);
}

char *run_path_to_resume(const RunHeader *header, const Growth *growth, GError **error) {
    char *path = run_path_newest(header->kind, can_resume, &(Wanted){header});
    path = path ? path : run_path_newest(header->kind, can_resume, &(Wanted){header, growth});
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

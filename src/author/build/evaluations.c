#include "author/build/evaluations.h"

#include "author/analyze/record.h"
#include "author/build/evaluation_csv.h"
#include "job/reader.h"

#include <string.h>

typedef struct {
    Evaluations *evaluations;
    const char *engine;
} RunSource;

static void evaluation_free(void *data) {
    Evaluation *evaluation = data;
    g_array_unref(evaluation->lines);
    g_free(evaluation->engine);
    g_free(evaluation);
}

Evaluations *evaluations_new(void) {
    return g_hash_table_new_full(position_hash, position_equal, NULL, evaluation_free);
}

static int best_first(const void *first, const void *second) {
    return ((const Line *)second)->score - ((const Line *)first)->score;
}

// Positive when `a` should be used. Past depth and width the order is arbitrary but total, so that
// the order of files and records never matters.
static int compare_worth(const Evaluation *a, const Evaluation *b) {
    const Line *ours = &g_array_index(a->lines, Line, 0),
               *theirs = &g_array_index(b->lines, Line, 0);
    if (ours->depth != theirs->depth)
        return ours->depth - theirs->depth;
    if (a->lines->len != b->lines->len)
        return (int)a->lines->len - (int)b->lines->len;
    for (guint i = 0; i < a->lines->len; i++) {
        if (ours[i].score != theirs[i].score)
            return ours[i].score - theirs[i].score;
        if (ours[i].pv[0] != theirs[i].pv[0])
            return ours[i].pv[0] - theirs[i].pv[0];
    }
    return g_strcmp0(a->engine, b->engine);
}

static void offer(const Position *position, GArray *lines, const char *engine, void *evaluations) {
    Evaluation *offered = g_new(Evaluation, 1);
    *offered = (Evaluation){*position, g_array_ref(lines), g_strdup(engine)};
    g_array_sort(lines, best_first);
    const Evaluation *held = g_hash_table_lookup(evaluations, position);
    if (!held || compare_worth(offered, held) > 0)
        g_hash_table_replace(evaluations, &offered->position, offered);
    else
        evaluation_free(offered);
}

static bool check_distinct(const GArray *lines, GError **error) {
    for (guint i = 0; i < lines->len; i++)
        for (guint j = 0; j < i; j++)
            if (g_array_index(lines, Line, i).pv[0] == g_array_index(lines, Line, j).pv[0])
                return refuse(error, ERROR_INPUT, "two lines start with the same move");
    return true;
}

static bool take_record(void *record, void *data, GError **error) {
    const RunSource *source = data;
    g_autoptr(Analysis) analysis = record;
    GArray *lines = analysis->answer->lines;
    if (lines && !check_distinct(lines, error))
        return false;
    if (lines && lines->len)
        offer(&analysis->position, lines, source->engine, source->evaluations);
    return true;
}

// A folder of runs may hold other kinds too, which are passed over.
static bool read_run(Evaluations *evaluations, const char *path, bool in_folder, GError **error) {
    g_autoptr(RunReader) reader = run_reader_open(path, error);
    if (!reader)
        return false;
    const RunHeader *header = run_reader_header(reader);
    if (!run_header_is(header, "analyze"))
        return in_folder || refuse(error, ERROR_INPUT,
                                   "%s is a run of `%.20s`, which holds no analysis: make one with "
                                   "`sts_rating analyze`",
                                   path, header->kind);
    RunSource source = {evaluations, run_header_player(header, 0)->name};
    return run_reader_each(reader, &analysis_format, take_record, &source, error);
}

static bool read_file(Evaluations *evaluations, const char *path, bool in_folder, GError **error) {
    bool is_regular = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    if (is_regular && run_file_detect(path))
        return read_run(evaluations, path, in_folder, error);
    const char *extension = strrchr(path, '.');
    if (in_folder && (!is_regular || !extension || g_ascii_strcasecmp(extension, ".csv") != 0))
        return true;
    g_autoptr(TextFile) file = text_file_open(path, error);
    return file && evaluation_csv_read(file, offer, evaluations, error);
}

static bool read_folder(Evaluations *evaluations, const char *path, GError **error) {
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) folder = g_dir_open(path, 0, &cause);
    if (!folder)
        return refuse(error, ERROR_INPUT, "%s", cause->message);
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (*name == '.')
            continue;
        g_autofree char *inner = g_build_filename(path, name, NULL);
        bool descend =
            g_file_test(inner, G_FILE_TEST_IS_DIR) && !g_file_test(inner, G_FILE_TEST_IS_SYMLINK);
        if (descend ? !read_folder(evaluations, inner, error)
                    : !read_file(evaluations, inner, true, error))
            return false;
    }
    return true;
}

bool evaluations_read(Evaluations *evaluations, const char *path, GError **error) {
    return g_file_test(path, G_FILE_TEST_IS_DIR) ? read_folder(evaluations, path, error)
                                                 : read_file(evaluations, path, false, error);
}

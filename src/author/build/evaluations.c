#include "author/build/evaluations.h"

#include "author/analyze/record.h"
#include "base/csv/file.h"
#include "chess/fen.h"
#include "chess/moves.h"
#include "chess/notation.h"
#include "job/reader.h"
#include "suite/epd/operations.h"

#include <string.h>

enum { MAX_DEPTH = 10000, DECIDED_CP = 500 };
enum { EPD, MOVE, EVAL, DEPTH, ENGINE };

static const CsvLayout layout = {
    (const char *[]){"epd|fen", "move", "eval (centipawns)|eval", "depth", "engine", NULL},
    1 << EPD | 1 << MOVE | 1 << EVAL | 1 << DEPTH, .other_kind = "analysis in a run file"};

typedef struct {
    Evaluations *evaluations;
    const char *engine; // of a run file
    Evaluations *part;  // of a CSV file: the rows since the last header, wherever they stand
    bool wanted_all;    // the run was with --multipv all
} Source;

// Takes over `lines`.
static Evaluation *evaluation_new(const Position *position, GArray *lines, const char *engine) {
    return g_memdup2(&(Evaluation){*position, lines, g_strdup(engine)}, sizeof(Evaluation));
}

static void evaluation_free(void *data) {
    Evaluation *evaluation = data;
    g_array_unref(evaluation->lines);
    g_free(evaluation->engine);
    g_free(evaluation);
}

bool evaluation_is_decided(const Evaluation *evaluation) {
    const Line *lines = &g_array_index(evaluation->lines, Line, 0);
    return lines[0].score < -DECIDED_CP || lines[evaluation->lines->len > 1].score > DECIDED_CP;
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
    if (a->has_values != b->has_values)
        return a->has_values - b->has_values;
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

// Takes over `offered`.
static void offer(Evaluations *evaluations, Evaluation *offered) {
    g_array_sort(offered->lines, best_first);
    const Evaluation *held = g_hash_table_lookup(evaluations, &offered->position);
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
    const Source *source = data;
    g_autoptr(Analysis) analysis = record;
    GArray *lines = analysis->answer->lines;
    if (lines && !check_distinct(lines, error))
        return false;
    if (!lines || !lines->len)
        return true;
    Evaluation *evaluation =
        evaluation_new(&analysis->position, g_array_ref(lines), source->engine);
    evaluation->has_values =
        source->wanted_all && lines->len == (guint)moves_count(&analysis->position);
    offer(source->evaluations, evaluation);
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
    Source source = {evaluations, run_header_player(header, 0)->name,
                     .wanted_all = field_text(header->plan, "multipv", NULL)};
    return run_reader_each(reader, &analysis_format, take_record, &source, error);
}

// One search that ran out of time leaves lines of two depths; shallower ones are an older search's.
static void drop_older_lines(GArray *lines) {
    int deepest = 0;
    for (guint i = 0; i < lines->len; i++)
        deepest = MAX(deepest, g_array_index(lines, Line, i).depth);
    for (guint i = lines->len; i-- > 0;)
        if (g_array_index(lines, Line, i).depth < deepest - 1)
            g_array_remove_index(lines, i);
}

static gboolean offer_rows(G_GNUC_UNUSED void *position, void *value, void *evaluations) {
    Evaluation *evaluation = value;
    if (evaluation->has_repeats)
        drop_older_lines(evaluation->lines);
    offer(evaluations, evaluation);
    return TRUE;
}

static void add_line(Source *source, const Position *position, const Line *line,
                     const CsvRow *row) {
    const char *engine = csv_cell(row, ENGINE);
    Evaluation *evaluation = g_hash_table_lookup(source->part, position);
    if (!evaluation) {
        evaluation = evaluation_new(position, g_array_new(FALSE, FALSE, sizeof(Line)),
                                    *engine ? engine : NULL);
        g_hash_table_insert(source->part, &evaluation->position, evaluation);
    }
    for (guint i = 0; i < evaluation->lines->len; i++) {
        const Line *held = &g_array_index(evaluation->lines, Line, i);
        if (held->pv[0] != line->pv[0])
            continue;
        evaluation->has_repeats = true;
        if (held->depth == line->depth && held->score != line->score)
            csv_warn(row, "an earlier row gives this move another eval at this depth, and counts");
        if (held->depth >= line->depth)
            return;
        g_array_remove_index(evaluation->lines, i);
        break;
    }
    g_array_append_val(evaluation->lines, *line);
}

static bool take_row(const CsvRow *row, void *data, GError **error) {
    Source *source = data;
    // In files that were joined, each part is a search of its own.
    if (csv_follows_header(row))
        g_hash_table_foreach_steal(source->part, offer_rows, source->evaluations);
    Position position;
    Line line = {.length = 1};
    unsigned repairs;
    if (!epd_parse_position(csv_cell(row, EPD), &position, &repairs, error) ||
        !move_read(&position, csv_cell(row, MOVE), &line.pv[0], error) ||
        !csv_whole(row, EVAL, -SCORE_MATE, SCORE_MATE, &line.score, error) ||
        !csv_whole(row, DEPTH, 0, MAX_DEPTH, &line.depth, error))
        return false;
    for (const char *repair; (repair = fen_next_repair(&repairs));)
        if (!g_hash_table_contains(source->part, &position))
            csv_warn(row, repair);
    add_line(source, &position, &line, row);
    return true;
}

bool evaluations_read_csv(Evaluations *evaluations, TextFile *file, GError **error) {
    g_autoptr(GHashTable) part = evaluations_new();
    if (!csv_file_read_text(file, &layout, take_row, &(Source){evaluations, .part = part}, error))
        return false;
    g_hash_table_foreach_steal(part, offer_rows, evaluations);
    return true;
}

static bool read_file(Evaluations *evaluations, const char *path, bool in_folder, GError **error) {
    bool is_regular = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    if (is_regular && run_file_detect(path))
        return read_run(evaluations, path, in_folder, error);
    const char *extension = strrchr(path, '.');
    if (in_folder && (!is_regular || !extension || g_ascii_strcasecmp(extension, ".csv") != 0))
        return true;
    g_autoptr(TextFile) file = text_file_open(path, error);
    return file && evaluations_read_csv(evaluations, file, error);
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

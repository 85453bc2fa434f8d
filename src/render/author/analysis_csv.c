#include "render/author/analysis.h"

#include "base/csv/writer.h"
#include "chess/fen.h"
#include "chess/notation.h"
#include "os/output.h"

#include <errno.h>

enum { PV_PLIES = 7 };

void analysis_csv_header(FILE *stream) {
    csv_write_row(stream, (const char *[]){"epd", "move", "eval", "depth", "pv", "engine", NULL});
}

void analysis_csv_rows(FILE *stream, const Position *position, const Answer *answer,
                       const char *engine) {
    FenText epd = fen_format_short(position);
    for (guint i = 0; i < answer_line_count(answer); i++) {
        const Line *line = answer_line(answer, i);
        MoveText move = move_coordinates(line->pv[0]);
        g_autofree char *score = g_strdup_printf("%d", line->score);
        g_autofree char *depth = g_strdup_printf("%d", line->depth);
        g_autoptr(GString) pv = g_string_new(move.text);
        for (int ply = 1; ply < MIN(line->length, PV_PLIES); ply++)
            g_string_append_printf(pv, " %s", move_coordinates(line->pv[ply]).text);
        csv_write_row(stream,
                      (const char *[]){epd.text, move.text, score, depth, pv->str, engine, NULL});
    }
}

typedef struct {
    const Analysis *analysis;
    const char *engine;
} PositionFile;

static bool write_position(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const PositionFile *file = data;
    analysis_csv_header(stream);
    analysis_csv_rows(stream, &file->analysis->position, file->analysis->answer, file->engine);
    return true;
}

bool analysis_csv_write_folder(const char *folder, const char *user, const AnalysisSummary *summary,
                               GError **error) {
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return refuse(error, ERROR_FATAL, "cannot make %s: %s", folder, g_strerror(errno));
    g_autofree char *safe_user = g_strdelimit(g_strdup(user), "/\\", '_');
    for (guint i = 0; i < summary->positions->len; i++) {
        const Analysis *analysis = summary->positions->pdata[i];
        if (answer_line_count(analysis->answer) == 0)
            continue;
        g_autofree char *path = g_strdup_printf("%s/index_%u_d%d_%s.csv", folder, analysis->number,
                                                answer_line(analysis->answer, 0)->depth, safe_user);
        if (!output_write(path, write_position, &(PositionFile){analysis, summary->engine}, error))
            return false;
    }
    return true;
}

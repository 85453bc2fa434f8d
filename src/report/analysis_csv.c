#include "report/analysis_csv.h"

#include "base/csv_writer.h"
#include "chess/fen.h"
#include "chess/notation.h"

enum { PV_PLIES = 7 };

void analysis_csv_header(FILE *stream) {
    csv_write_row(stream, (const char *[]){"epd", "move", "eval", "depth", "pv", "engine", NULL});
}

void analysis_csv_rows(FILE *stream, const Position *position, const Line *lines, guint count,
                       const char *engine) {
    FenText epd = fen_format_short(position);
    for (const Line *line = lines; line < lines + count; line++) {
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

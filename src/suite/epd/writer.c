#include "suite/epd/writer.h"

#include "base/pattern.h"
#include "base/text.h"
#include "chess/fen.h"
#include "chess/moves.h"
#include "chess/notation.h"
#include "suite/points.h"

static void write_quoted(FILE *stream, const char *opcode, const char *text) {
    g_autofree char *quoted = text_quoted(text);
    fprintf(stream, " %s %s;", opcode, quoted);
}

static void write_table(FILE *stream, const PointTable *table, const MoveText *sans) {
    for (guint i = 0; i < table->count; i++)
        fprintf(stream, "%s%s=%d", i ? ", " : " c0 \"", sans[i].text, table->entries[i].points);
    for (guint i = 0; i < table->count; i++)
        fprintf(stream, "%s%s", i ? " " : "\"; c7 \"", sans[i].text);
    for (guint i = 0; i < table->count; i++)
        fprintf(stream, "%s%d", i ? " " : "\"; c8 \"", table->entries[i].points);
    for (guint i = 0; i < table->count; i++)
        fprintf(stream, "%s%s", i ? " " : "\"; c9 \"",
                move_coordinates(table->entries[i].move).text);
    fputs("\";", stream);
}

// Writes the moves that earn `points`, at most `most` of them.
static void write_moves(FILE *stream, const char *opcode, const PointTable *table,
                        const MoveText *sans, int points, guint most) {
    fprintf(stream, " %s", opcode);
    for (guint i = 0, written = 0; i < table->count && written < most; i++)
        if (table->entries[i].points == points) {
            fprintf(stream, " %s", sans[i].text);
            written++;
        }
    fputc(';', stream);
}

static void write_solution(FILE *stream, const SuiteItem *item) {
    Position position = item->position;
    fputs(" pv", stream);
    for (guint ply = 0; ply < item->solution_length; ply++) {
        fprintf(stream, " %s", move_san(&position, item->solution[ply]).text);
        position = position_after(&position, item->solution[ply]);
    }
    fputc(';', stream);
}

// Without the mark of a listing that the position was read from: that told of the other file.
static void write_others(FILE *stream, const char *operations) {
    static Pattern mark = {"\"(?:[^\"\\\\]|\\\\.)*+\"(*SKIP)(*F)|(?:^|(?<=;)) " EPD_LISTED
                           "\\b[^;]*;"};
    g_autoptr(GString) others = g_string_prepend_c(g_string_new(operations), ' ');
    pattern_replace(&mark, others, "");
    fputs(others->str, stream);
}

void epd_write_operations(FILE *stream, const SuiteItem *item, const char *engine) {
    const Position *position = &item->position;
    const PointTable *table = &item->table;
    MoveText sans[MOVES_MAX] = {0};
    for (guint i = 0; i < table->count; i++)
        sans[i] = move_san(position, table->entries[i].move);
    bool avoids = table->unlisted_points > 0,
         is_graded = table->count && !avoids && item->max_points != 1;
    fputs(fen_format_short(position).text, stream);
    if (table->count)
        write_moves(stream, avoids ? "am" : "bm", table, sans, avoids ? 0 : point_table_top(table),
                    is_graded ? 1 : table->count);
    write_quoted(stream, "id", item->id);
    if (is_graded)
        write_table(stream, table, sans);
    if (item->solution_length > 1)
        write_solution(stream, item);
    if (engine)
        write_quoted(stream, "Ae", engine);
    if (position->halfmove_clock != 0 || position->fullmove != 1)
        fprintf(stream, " hmvc %d; fmvn %d;", position->halfmove_clock, position->fullmove);
    if (item->mate)
        fprintf(stream, " dm %d;", item->mate);
    if (item->has_values) {
        g_autofree char *replies = points_replies_text(table);
        write_quoted(stream, "Replies", replies);
    }
    if (item->history)
        write_quoted(stream, "History", item->history);
    if (item->other_operations)
        write_others(stream, item->other_operations);
}

void epd_write_item(FILE *stream, const SuiteItem *item, const char *engine) {
    epd_write_operations(stream, item, engine);
    fputc('\n', stream);
}

void epd_write_listed(FILE *stream, const SuiteItem *item, const char *listing) {
    epd_write_operations(stream, item, NULL);
    write_quoted(stream, EPD_LISTED, listing);
    fputc('\n', stream);
}

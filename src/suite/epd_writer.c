#include "suite/epd_writer.h"

#include "base/text.h"
#include "chess/fen.h"
#include "chess/moves.h"
#include "chess/notation.h"

static void write_quoted(FILE *stream, const char *opcode, const char *text) {
    g_autofree char *line = text_line(text);
    g_autoptr(GString) escaped = g_string_new(line);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "\"", "\\\"", 0);
    fprintf(stream, " %s \"%s\";", opcode, escaped->str);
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

void epd_write_item(FILE *stream, const SuiteItem *item, const char *engine) {
    const Position *position = &item->position;
    MoveText sans[MOVES_MAX] = {0};
    for (guint i = 0; i < item->table.count; i++)
        sans[i] = move_san(position, item->table.entries[i].move);
    fprintf(stream, "%s bm %s;", fen_format_short(position).text, sans[0].text);
    write_quoted(stream, "id", item->id);
    write_table(stream, &item->table, sans);
    if (engine)
        write_quoted(stream, "Ae", engine);
    if (position->halfmove_clock != 0 || position->fullmove != 1)
        fprintf(stream, " hmvc %d; fmvn %d;", position->halfmove_clock, position->fullmove);
    if (item->other_operations)
        fprintf(stream, " %s", item->other_operations);
    fputc('\n', stream);
}

#include "report/build_text.h"

#include "base/text.h"

enum { DROPPED_SHOWN = 10 };

static int number(const json_t *object, const char *key) {
    return (int)field_int(object, key, 0);
}

static void write_row(FILE *stream, const json_t *counts, const char *id, const char *title) {
    bool has_title = !g_str_equal(id, title);
    fprintf(stream, "%6d %7d %8d %9d %11d  %s%s%s\n", number(counts, "input_positions"),
            number(counts, "positions"), number(counts, "best_changed"),
            number(counts, "small_gap"), number(counts, "no_analysis"), id, has_title ? " " : "",
            has_title ? title : "");
}

static void write_dropped(FILE *stream, const json_t *dropped) {
    size_t count = json_array_size(dropped);
    if (count)
        fputs("\nDropped:\n", stream);
    for (size_t i = 0; i < MIN(count, DROPPED_SHOWN); i++) {
        const json_t *entry = json_array_get(dropped, i);
        fprintf(stream, "  %s: ", field_text(entry, "id", ""));
        if (field_has(entry, "gap"))
            fprintf(stream, "the best move leads by %d cp\n", number(entry, "gap"));
        else
            fputs("no analysis\n", stream);
    }
    if (count > DROPPED_SHOWN)
        fprintf(stream, "  … and %zu more: --json lists them all\n", count - DROPPED_SHOWN);
}

void build_text_write(FILE *stream, const json_t *summary) {
    g_autofree char *output = text_line(field_text(summary, "output", ""));
    int kept = number(summary, "positions"), changed = number(summary, "best_changed");
    fprintf(stream, "Wrote %s: %d of the %d positions of %s\n", output, kept,
            number(summary, "input_positions"), field_text(summary, "suite", ""));
    fprintf(stream, "Points: 1 to %d, rounding %s; least gap: %d cp\n", number(summary, "maxpoint"),
            field_text(summary, "rounding", ""), number(summary, "min_gap"));
    if (number(summary, "unused_analysis"))
        fprintf(stream, "Analysed positions that the input lacks: %d\n",
                number(summary, "unused_analysis"));
    fprintf(stream, "Best moves changed: %d (%.1f%%)\n\n", changed, 100.0 * changed / kept);
    fputs(" Input Written New best Small gap No analysis  Theme\n", stream);
    const json_t *themes = json_object_get(summary, "themes");
    for (size_t i = 0; i < json_array_size(themes); i++) {
        const json_t *theme = json_array_get(themes, i);
        write_row(stream, theme, field_text(theme, "id", ""), field_text(theme, "title", ""));
    }
    write_row(stream, summary, "ALL", "ALL");
    write_dropped(stream, json_object_get(summary, "dropped"));
}

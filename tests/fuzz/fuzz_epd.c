// An EPD file. Every table must be legal, and must read the same after being written.
#include "../support/fuzz.h"
#include "author/check.h"
#include "chess/moves.h"
#include "suite/epd/writer.h"
#include "suite/load.h"

static Suite *inspect(const uint8_t *data, size_t size) {
    g_autoptr(TextFile) file = fuzz_file(data, size, "fuzz.epd");
    g_autoptr(Findings) findings = findings_new();
    Suite *suite = file ? suite_inspect(file, findings, NULL) : NULL;
    if (suite)
        suite_audit(suite, findings);
    return suite;
}

static void check_round_trip(const SuiteItem *item) {
    g_autofree char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    epd_write_item(stream, item, "an \"engine\"");
    fclose(stream);
    g_autoptr(Suite) suite = inspect((const uint8_t *)text, size);
    g_assert(suite && suite->items->len == 1);
    const SuiteItem *again = suite_item(suite, 0);
    g_assert(position_equal(&again->position, &item->position));
    for (guint i = 0; i < item->table.count; i++)
        g_assert(point_table_points(&again->table, item->table.entries[i].move) ==
                 item->table.entries[i].points);
    g_assert(!again->table.unlisted_points == !item->table.unlisted_points);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(Suite) suite = inspect(data, size);
    for (guint i = 0; suite && i < suite->items->len; i++) {
        const SuiteItem *item = suite_item(suite, i);
        int top = point_table_top(&item->table);
        g_assert(top > 0 && top <= item->max_points && g_utf8_validate(item->id, -1, NULL));
        for (guint j = 0; j < item->table.count; j++)
            g_assert(move_is_legal(&item->position, item->table.entries[j].move));
        check_round_trip(item);
    }
    return 0;
}

// A puzzle CSV file. Every solution must be playable and end with the solver's move.
#include "../support/fuzz.h"
#include "chess/moves.h"
#include "suite/load.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(TextFile) file = fuzz_file(data, size, "fuzz.csv");
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Suite) suite = file ? suite_inspect(file, findings, NULL) : NULL;
    for (guint i = 0; suite && i < suite->items->len; i++) {
        const SuiteItem *item = suite_item(suite, i);
        g_assert(point_table_top(&item->table) > 0 && g_utf8_validate(item->id, -1, NULL));
        g_assert(!item->solution || item->solution_length % 2 == 1);
        Position position = item->position;
        for (guint ply = 0; item->solution && ply < item->solution_length; ply++) {
            g_assert(move_is_legal(&position, item->solution[ply]));
            position = position_after(&position, item->solution[ply]);
        }
    }
    return 0;
}

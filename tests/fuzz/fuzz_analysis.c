// An analysis CSV file. Every position must come with distinct legal moves and scores in range.
#include "../support/fuzz.h"
#include "author/build/evaluation_csv.h"
#include "chess/moves.h"

static void check_lines(const Position *position, GArray *lines, G_GNUC_UNUSED const char *engine,
                        G_GNUC_UNUSED void *data) {
    g_assert(lines->len > 0);
    for (guint i = 0; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);
        g_assert(move_is_legal(position, line->pv[0]) && ABS(line->score) <= SCORE_MATE);
        for (guint j = 0; j < i; j++)
            g_assert(g_array_index(lines, Line, j).pv[0] != line->pv[0]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(TextFile) file = fuzz_file(data, size, "fuzz.csv");
    if (file)
        evaluation_csv_read(file, check_lines, NULL, NULL);
    return 0;
}

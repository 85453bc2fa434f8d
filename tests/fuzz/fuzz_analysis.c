// An analysis CSV file. Every position must come with distinct legal moves and scores in range.
#include "../support/fuzz.h"
#include "author/build/evaluations.h"
#include "chess/moves.h"

static void check_lines(void *position, void *evaluation, G_GNUC_UNUSED void *data) {
    const GArray *lines = ((Evaluation *)evaluation)->lines;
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
    g_autoptr(GHashTable) evaluations = evaluations_new();
    if (file)
        evaluations_read_csv(evaluations, file, NULL);
    g_hash_table_foreach(evaluations, check_lines, NULL);
    return 0;
}

#include "author/analyze/sample_games.h"

#include "base/seed.h"
#include "chess/concepts.h"
#include "chess/moves.h"
#include "match/read/games.h"
#include "suite/collector.h"

enum { MOST_FROM_A_PHASE = 3, LEAST_STRIDE = 13 };

typedef struct {
    Reading reading;
    GHashTable *taken, *shunned; // sets of Position
    guint counts[PHASE_COUNT];
} Sampler;

static bool take(Sampler *sampler, const Game *game, guint ply, Phase phase, GError **error) {
    SuiteItem item = {.position = *game_position_at(game, ply)};
    if (moves_count(&item.position) < 2 ||
        !g_hash_table_add(sampler->taken, g_memdup2(&item.position, sizeof item.position)))
        return true;
    item.id = g_strdup_printf("%s.%04u", phase_name(phase), ++sampler->counts[phase]);
    suite_item_set_history(&item, game, ply);
    return collector_add(&sampler->reading, &item, 0, phase_name(phase), error);
}

static bool take_game(const GameRow *row, void *data, GError **error) {
    Sampler *sampler = data;
    const Game *game = row->played->game;
    guint plies = game_plies(game);
    for (guint ply = 0; sampler->shunned && ply <= plies; ply++)
        if (g_hash_table_contains(sampler->shunned, game_position_at(game, ply)))
            return true;
    guint64 seed = seed_derive(sampler->reading.request->seed, game_hash(game, plies));
    for (guint start = row->played->opening_plies, end = start; start < plies; start = end) {
        Phase phase = phase_of(game_position_at(game, start));
        while (end < plies && phase_of(game_position_at(game, end)) == phase)
            end++;
        // It is odd, so that the sides take turns.
        guint stride = MAX(LEAST_STRIDE, (end - start) / MOST_FROM_A_PHASE + 1) | 1;
        for (guint ply = start + seed_derive(seed, start) % stride; ply < end; ply += stride)
            if (!take(sampler, game, ply, phase, error))
                return false;
    }
    return true;
}

static int by_theme(const void *first, const void *second) {
    return (int)((const SuiteItem *)first)->theme - (int)((const SuiteItem *)second)->theme;
}

Suite *games_sample(const char *const *paths, const SuiteRequest *request, GHashTable *shunned,
                    GError **error) {
    g_autoptr(Collector) collector = collector_new(request, error);
    g_autoptr(GHashTable) taken =
        g_hash_table_new_full(position_hash, position_equal, g_free, NULL);
    g_autoptr(TextFile) file = text_file_new(*paths);
    Sampler sampler = {{file, "", request, collector}, taken, shunned};
    g_autoptr(Suite) suite = suite_new();
    suite->name = g_strdup("the games");
    if (!collector || !games_read_all(paths, take_game, &sampler, error) ||
        !collector_finish(collector, suite, error))
        return NULL;
    if (!suite->items->len)
        return refuse_null(error, ERROR_INPUT, "the games give no position%s",
                           request->filter ? " whose id matches --filter" : ": they are too short");
    g_array_sort(suite->items, by_theme);
    return g_steal_pointer(&suite);
}

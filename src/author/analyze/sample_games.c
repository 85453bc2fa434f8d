#include "author/analyze/sample_games.h"

#include "base/seed.h"
#include "chess/concepts.h"
#include "chess/moves.h"
#include "match/read/games.h"
#include "suite/collector.h"

enum { MOST_FROM_A_PHASE = 3, LEAST_STRIDE = 13 };

typedef struct {
    Reading reading;
    GHashTable *taken; // a set of Position
    Exclusions exclusions;
    guint counts[PHASE_COUNT];
} Sampler;

static bool take(Sampler *sampler, const Game *game, guint ply, Phase phase, GError **error) {
    SuiteItem item = {.position = *game_position_at(game, ply)};
    if (moves_count(&item.position) < 2 ||
        g_hash_table_contains(sampler->exclusions.positions, &item.position) ||
        !position_set_add(sampler->taken, &item.position))
        return true;
    item.id = g_strdup_printf("%s.%04u", phase_name(phase), ++sampler->counts[phase]);
    suite_item_set_history(&item, game, ply);
    return collector_add(&sampler->reading, &item, 0, phase_name(phase), error);
}

static bool take_game(const GameRow *row, void *data, GError **error) {
    Sampler *sampler = data;
    const Game *game = row->played->game;
    guint plies = game_plies(game);
    for (guint ply = 0; ply <= plies; ply++)
        if (g_hash_table_contains(sampler->exclusions.games_through, game_position_at(game, ply)))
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

Suite *games_sample(const char *const *paths, const SuiteRequest *request,
                    const Exclusions *exclusions, GError **error) {
    g_autoptr(Collector) collector = collector_new(request, error);
    g_autoptr(GHashTable) taken = position_set_new(), none = position_set_new();
    g_autoptr(TextFile) file = text_file_new(*paths);
    Sampler sampler = {
        {file, "", request, collector}, taken, exclusions ? *exclusions : (Exclusions){none, none}};
    g_autoptr(Suite) suite = suite_new();
    suite->name = g_strdup("the games");
    return collector && games_read_all(paths, take_game, &sampler, error) &&
                   collector_finish(collector, suite, error)
               ? g_steal_pointer(&suite)
               : NULL;
}

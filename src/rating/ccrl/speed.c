#include "rating/ccrl/speed.h"

#include "base/seed.h"
#include "chess/moves.h"

enum { GAME_PLIES = 80, TRIAL_MS = 500 };

// Random games, because their branches are as hard to predict as a search's. When two threads
// share a core, a perft slows down more than these games, and more than any engine.
static gint64 moves_in_game(guint64 game) {
    Position position = position_initial();
    gint64 generated = 0;
    for (guint64 ply = 0; ply < GAME_PLIES; ply++) {
        MoveList list;
        moves_generate(&position, &list);
        if (list.count == 0)
            break;
        generated += list.count;
        position = position_after(&position, list.moves[seed_derive(game, ply) % list.count]);
    }
    return generated;
}

int speed_sample(gint64 ms) {
    gint64 began = g_get_monotonic_time(), spent_us = 0, generated = 0;
    for (guint64 game = 0; spent_us <= 1000 * ms; game++) {
        generated += moves_in_game(game);
        spent_us = g_get_monotonic_time() - began;
    }
    return (int)MAX(1, 1000 * generated / MAX(1, spent_us));
}

static void *sample_on_thread(G_GNUC_UNUSED void *data) {
    return GINT_TO_POINTER(speed_sample(TRIAL_MS));
}

double speed_of_threads(guint threads) {
    g_autofree GThread **running = g_new(GThread *, threads);
    for (guint i = 0; i < threads; i++)
        running[i] = g_thread_new("speed", sample_on_thread, NULL);
    double sum = 0;
    for (guint i = 0; i < threads; i++)
        sum += GPOINTER_TO_INT(g_thread_join(running[i]));
    return sum / threads;
}

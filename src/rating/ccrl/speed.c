#include "rating/ccrl/speed.h"

#include "chess/moves.h"

enum { DEPTH = 3, TRIAL_MS = 500 };

int speed_sample(gint64 ms) {
    Position start = position_initial();
    gint64 began = g_get_monotonic_time(), spent_us = 0, leaves = 0;
    while (spent_us <= 1000 * ms) {
        leaves += (gint64)moves_perft(&start, DEPTH);
        spent_us = g_get_monotonic_time() - began;
    }
    return (int)MAX(1, 1000 * leaves / MAX(1, spent_us));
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

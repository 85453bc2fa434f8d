#include "rating/timing/speed.h"

#include "base/seed.h"
#include "os/yardstick.h"

enum { ROUNDS_AT_ONCE = 10000, TRIAL_MS = 500 };

// Run files and the listed engines' measurements count in these units: see docs/methods.md.
#define WORK_PER_ROUND 0.492

static void *new_table(G_GNUC_UNUSED void *data) {
    static uint64_t table[YARDSTICK_ENTRIES];
    for (guint i = 0; i < YARDSTICK_ENTRIES; i++)
        table[i] = seed_derive(0, i);
    return table;
}

double speed_by_clock(double (*now_ms)(void), double ms) {
    static GOnce once = G_ONCE_INIT;
    const uint64_t *table = g_once(&once, new_table, NULL);
    // This warms the cache, and waits for a tick of a coarse clock.
    uint64_t seed = 0;
    double before = now_ms(), began, spent, rounds = 0;
    do
        seed = yardstick_run(table, seed, ROUNDS_AT_ONCE);
    while ((began = now_ms()) == before);
    do {
        seed = yardstick_run(table, seed, ROUNDS_AT_ONCE);
        rounds += ROUNDS_AT_ONCE;
    } while ((spent = now_ms() - began) < ms);
    return WORK_PER_ROUND * rounds / spent;
}

static double wall_ms(void) {
    return (double)g_get_monotonic_time() / 1000;
}

int speed_sample(gint64 ms) {
    double speed = speed_by_clock(wall_ms, (double)ms);
    return (int)MAX(1, speed);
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

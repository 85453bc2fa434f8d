// equal_players FIRST SECOND TRIALS: how often `compare` would call equal players different.
//
// Each trial draws positions from two real runs, and makes the players equal in one of two ways:
//   swapped  a coin says who gave which answer;
//   thinned  the stronger player's gains are dropped at random until they match its losses, so that
//            the players are equally strong but err differently.
// Prints a line for each way and size: the percentage without, then with, --early-stop.
#include "compare/comparison.h"

static const guint sizes[] = {30, 150, 1500};
enum { SIZE_COUNT = G_N_ELEMENTS(sizes) };

typedef struct {
    const GArray *pairs;
    GRand *random;
    bool swaps;
    double gained, lost; // by the second player in the real runs
} Source;

static void draw(const Source *source, Share *gains) {
    const Pair *pair = &g_array_index(
        source->pairs, Pair, g_rand_int_range(source->random, 0, (gint32)source->pairs->len));
    double gain = pair_gain(pair);
    double kept = gain > 0 ? source->lost / source->gained : source->gained / source->lost;
    if (source->swaps)
        gain = g_rand_boolean(source->random) ? gain : -gain;
    else if (g_rand_double(source->random) >= kept)
        gain = 0;
    share_add(gains, gain, pair->first->item.max_points);
}

static bool differs(const Share *gains, bool sequential) {
    return paired_verdict(gains, (PairedTest){PAIRED_ALPHA, sequential}) != PAIRED_INCONCLUSIVE;
}

static void simulate(const Source *source, guint trials) {
    guint at_end[SIZE_COUNT] = {0}, at_any_look[SIZE_COUNT] = {0};
    for (guint trial = 0; trial < trials; trial++) {
        Share gains = {0};
        bool stopped = false;
        for (guint i = 0; i < SIZE_COUNT; i++) {
            while (gains.count < sizes[i]) {
                draw(source, &gains);
                stopped = stopped || differs(&gains, true);
            }
            at_end[i] += differs(&gains, false);
            at_any_look[i] += stopped;
        }
    }
    for (guint i = 0; i < SIZE_COUNT; i++)
        printf("%s %u %.3f %.3f\n", source->swaps ? "swapped" : "thinned", sizes[i],
               100.0 * at_end[i] / trials, 100.0 * at_any_look[i] / trials);
}

int main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Comparison) comparison =
        argc == 4 ? comparison_load(argv[1], argv[2], &(Rescoring){0}, false, &error) : NULL;
    if (!comparison) {
        g_printerr("%s\n", error ? error->message : "usage: equal_players FIRST SECOND TRIALS");
        return 2;
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GArray) pairs = pairs_of(comparison->sides[0]->run, comparison->sides[1]->run);
    Source source = {pairs, random};
    for (guint i = 0; i < pairs->len; i++) {
        double gain = pair_gain(&g_array_index(pairs, Pair, i));
        *(gain > 0 ? &source.gained : &source.lost) += ABS(gain);
    }
    guint trials = (guint)g_ascii_strtoull(argv[3], NULL, 10);
    simulate(&source, trials);
    source.swaps = true;
    simulate(&source, trials);
    return 0;
}

#include "base/seed.h"

// The SplitMix64 output function.
static guint64 mix(guint64 value) {
    value += 0x9e3779b97f4a7c15U;
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

guint64 seed_derive(guint64 seed, guint64 index) {
    return mix(mix(seed) ^ index);
}

guint64 seed_derive_text(guint64 seed, const char *text) {
    seed = mix(seed);
    for (; *text; text++)
        seed = mix(seed ^ (guchar)*text);
    return seed;
}

GRand *seed_generator(guint64 seed) {
    const guint32 words[] = {(guint32)seed, (guint32)(seed >> 32)};
    return g_rand_new_with_seed_array(words, G_N_ELEMENTS(words));
}

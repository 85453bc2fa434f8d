#include "rating/concepts/weights.h"

#include "rating/concepts/probes.h"

#include <stdlib.h>

enum { LEAST_PROBES = 12, LEAST_PAWN_CP = 10, LEAST_CHANGE_CP = 4, PLAIN_LACKS = 3 };
// A term is missing when it has less than this share of its usual weight.
#define MISSING_BELOW 0.15
// Noise could hide a term. So the interval must be this narrow, as a share of the usual weight, or
// else this many of the probes must show next to nothing.
#define NARROW_INTERVAL 0.6
#define MANY_PROBES 0.35
// Tuning moves weights by less than this share, as does a change to another term.
#define LEAST_CHANGE 0.4

static const struct {
    const char *id, *unit;
    double usual; // in pawns; 0 where many engines do without it
} terms[] = {
    {"material", "a pawn"},
    {"passed-pawns", "a passed pawn on the sixth rank", 0.6},
    {"king-safety", "a king out of an attack on its open wing", 1.2},
    {"pawn-structure", "one isolated pawn fewer", 0.15},
    {"mobility", "four more squares for a bishop", 0.16},
    {"rook-files", "a rook on an open file", 0.22},
    {"bishop-pair", "the bishop pair", 0.42},
    {"outposts", "a knight on an outpost"},
};

static double worth_of(const Probe *probe, const GArray *scores) {
    static const int signs[PROBE_BOARDS] = {1, -1, -1, 1};
    double worth = 0;
    for (guint board = 0; scores && board < MIN(probe->count, PROBE_BOARDS); board++)
        worth += probe->sign * signs[board] * probe_score(probe, board, scores);
    return scores ? worth : probe->analyst;
}

// The median of the worth by `scores`, or by the analyst, less `scale` times that by any `first`.
// Its interval needs no model: the count of values below the true median is binomial.
static Interval median_worth(int concept, const GArray *scores, const GArray *first, double scale) {
    g_autofree double *values = g_new(double, probes_built_in()->len);
    guint count = 0;
    for (guint i = 0; i < probes_built_in()->len; i++) {
        if (probe_at(i)->concept != concept)
            continue;
        values[count] =
            worth_of(probe_at(i), scores) - (first ? scale * worth_of(probe_at(i), first) : 0);
        count += !isnan(values[count]);
    }
    if (count < LEAST_PROBES)
        return NO_INTERVAL;
    double median = median_sorting(values, count);
    guint rank = (guint)((count - 1 - Z_95 * sqrt(count)) / 2);
    return (Interval){median + 0.0, values[rank] + 0.0, values[count - 1 - rank] + 0.0};
}

static Weights measure(const GArray *scores) {
    Weights weights = {true};
    for (size_t i = 0; scores && i < G_N_ELEMENTS(terms); i++) {
        int concept = concept_from_id(terms[i].id);
        Interval cp = median_worth(concept, scores, NULL, 0);
        if (!isnan(cp.value))
            weights.of[concept] =
                (Weight){terms[i].unit, cp, median_worth(concept, NULL, NULL, 0).value, NAN};
    }
    return weights.of[concept_from_id("material")].cp.low >= LEAST_PAWN_CP ? weights : (Weights){0};
}

static bool is_missing(int concept, const Weight *weight, const GArray *scores) {
    double little = MISSING_BELOW * weight->usual, probes = 0, empty = 0;
    for (guint i = 0; i < probes_built_in()->len; i++) {
        if (probe_at(i)->concept != concept)
            continue;
        probes++;
        empty += fabs(worth_of(probe_at(i), scores)) <= little;
    }
    return weight->cp.value < little &&
           (weight->cp.high - weight->cp.low < NARROW_INTERVAL * weight->usual ||
            empty >= MANY_PROBES * probes);
}

Weights weights_of(const GArray *scores) {
    Weights weights = measure(scores), judged = weights;
    guint lacks = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++) {
        int concept = concept_from_id(terms[i].id);
        Weight *weight = &judged.of[concept];
        weight->usual = terms[i].usual * weights.of[concept_from_id("material")].cp.value;
        if (weight->unit && weight->usual > 0 && is_missing(concept, weight, scores)) {
            weight->verdict = CONCEPT_LESS;
            lacks++;
        }
    }
    weights.is_plain = lacks >= PLAIN_LACKS;
    return weights.is_plain ? weights : judged;
}

// A build may count everything in other units.
static double common_scale(const Weights *first, const Weights *second) {
    double ratios[CONCEPT_COUNT];
    guint count = 0;
    for (int i = 0; i < CONCEPT_COUNT; i++)
        if (first->of[i].cp.low > 0 && second->of[i].cp.low > 0)
            ratios[count++] = second->of[i].cp.value / first->of[i].cp.value;
    return median_sorting(ratios, count);
}

Weights weights_against(const GArray *first, const GArray *second) {
    Weights was = measure(first), is = measure(second);
    if (!was.are_known || !is.are_known)
        return (Weights){0};
    double scale = common_scale(&was, &is);
    for (int i = 0; i < CONCEPT_COUNT; i++) {
        Weight *weight = &is.of[i];
        if (!weight->unit || !was.of[i].unit)
            continue;
        weight->first_cp = was.of[i].cp.value;
        Interval change = median_worth(i, second, first, scale);
        double size = fmax(fabs(weight->cp.value), fabs(scale * weight->first_cp));
        if (change.low * change.high > 0 &&
            fabs(change.value) >= fmax(LEAST_CHANGE_CP, LEAST_CHANGE * size))
            weight->verdict = change.value < 0 ? CONCEPT_LESS : CONCEPT_MORE;
    }
    return is;
}

double weights_changed_share(const GArray *first, const GArray *second) {
    if (!measure(first).are_known || !measure(second).are_known)
        return NAN;
    double changed = 0;
    for (guint i = 0; i < first->len; i++)
        changed +=
            llabs((long long)g_array_index(first, int, i) - g_array_index(second, int, i)) > 1;
    return changed / first->len;
}

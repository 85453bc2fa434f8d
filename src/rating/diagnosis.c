#include "rating/diagnosis.h"

#include <math.h>

G_STATIC_ASSERT((int)CONCEPT_COUNT <= (int)PREFERENCE_MAX_FEATURES);

// What the second player's move has of each concept, less the first's.
typedef struct {
    gint8 of[CONCEPT_COUNT];
} Shift;

static Shift shift_of(const Pair *pair) {
    Shift shift = {0};
    Move first = pair->first->answer->move, second = pair->second->answer->move;
    if (!first || !second || first == second)
        return shift;
    const Position *position = &pair->first->item.position;
    ConceptValues was = concepts_after(position, first), is = concepts_after(position, second);
    for (int i = 0; i < CONCEPT_COUNT; i++)
        shift.of[i] = (gint8)CLAMP(is.of[i] - was.of[i], -G_MAXINT8, G_MAXINT8);
    return shift;
}

// A board is clear when the moves differ much in this concept and in few others, and when the
// points went the way of the finding.
static double clearness(const ConceptDifference *found, const Pair *pair, const Shift *shift) {
    int others = -1;
    for (int i = 0; i < CONCEPT_COUNT; i++)
        others += shift->of[i] != 0;
    double gain = (double)pair_gain(pair) / pair->first->item.max_points;
    double points = found->is_style ? 1 - fabs(gain) : copysign(1, found->score.percent) * gain;
    int size =
        found->verdict == CONCEPT_LESS ? -shift->of[found->concept] : shift->of[found->concept];
    return size > 0 ? sqrt(size) * exp(2 * points) / (1 + others) : 0;
}

static void add_examples(ConceptDifference *found, const GArray *pairs, const Shift *shifts) {
    double kept[DIAGNOSIS_MAX_EXAMPLES] = {0};
    for (guint i = 0; i < pairs->len; i++) {
        double value = clearness(found, pair_at(pairs, i), &shifts[i]);
        guint place = DIAGNOSIS_MAX_EXAMPLES;
        for (; place > 0 && value > kept[place - 1]; place--) {
            if (place < DIAGNOSIS_MAX_EXAMPLES) {
                kept[place] = kept[place - 1];
                found->examples[place] = found->examples[place - 1];
            }
        }
        if (place == DIAGNOSIS_MAX_EXAMPLES)
            continue;
        kept[place] = value;
        found->examples[place] = *pair_at(pairs, i);
        found->example_count = MIN(found->example_count + 1, DIAGNOSIS_MAX_EXAMPLES);
    }
}

static ConceptDifference describe(int concept, const Preference *preference, const GArray *pairs,
                                  const Shift *shifts, PairedTest test) {
    ConceptDifference found = {concept, *preference};
    Share gains = {0};
    for (guint i = 0; i < pairs->len; i++) {
        const Pair *pair = pair_at(pairs, i);
        found.chose_less += shifts[i].of[concept] < 0;
        found.chose_more += shifts[i].of[concept] > 0;
        share_add(&gains, shifts[i].of[concept] ? pair_gain(pair) : 0,
                  pair->first->item.max_points);
    }
    found.score = difference_of(&gains, test);
    if (preference->clarity <= 0)
        return found;
    found.verdict = preference->effect < 0 ? CONCEPT_LESS : CONCEPT_MORE;
    found.is_style = found.score.verdict == PAIRED_INCONCLUSIVE;
    add_examples(&found, pairs, shifts);
    return found;
}

static int clearest_first(gconstpointer first, gconstpointer second) {
    const ConceptDifference *a = first, *b = second;
    int order = (a->preference.clarity < b->preference.clarity) -
                (a->preference.clarity > b->preference.clarity);
    return order ? order : a->concept - b->concept;
}

Diagnosis diagnosis_of(const GArray *pairs, const Share *gains, PairedTest test) {
    g_autofree Shift *shifts = g_new0(Shift, pairs->len);
    Choices choices = {CONCEPT_COUNT};
    for (int i = 0; i < CONCEPT_COUNT; i++)
        choices.is_tactical[i] = concept_is_tactical(i);
    for (guint i = 0; i < pairs->len; i++) {
        shifts[i] = shift_of(pair_at(pairs, i));
        choices_add(&choices, shifts[i].of);
    }
    Preference preferences[CONCEPT_COUNT];
    choices_judge(&choices, paired_z(gains), preferences);
    Diagnosis diagnosis = {0};
    for (int i = 0; i < CONCEPT_COUNT; i++) {
        diagnosis.concepts[i] = describe(i, &preferences[i], pairs, shifts, test);
        diagnosis.findings += diagnosis.concepts[i].verdict != CONCEPT_INCONCLUSIVE;
        diagnosis.untested += preference_is_untested(&preferences[i]);
    }
    qsort(diagnosis.concepts, CONCEPT_COUNT, sizeof(ConceptDifference), clearest_first);
    return diagnosis;
}

const char *concept_verdict_name(ConceptVerdict verdict) {
    static const char *const names[] = {"inconclusive", "less", "more"};
    return names[verdict];
}

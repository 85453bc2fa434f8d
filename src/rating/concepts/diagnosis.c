#include "rating/concepts/diagnosis.h"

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
    double points =
        found->is_style ? 1 - fabs(gain) : copysign(1, found->score.percent.value) * gain;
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

// The pairs, with what is worked out once for all concepts.
typedef struct {
    const GArray *pairs;
    Shift *shifts; // owned
    Choices choices;
    Preference preferences[CONCEPT_COUNT];
    PairedTest test;
} Study;

static Study study_of(const GArray *pairs, Lead lead, PairedTest test) {
    Study study = {pairs, g_new0(Shift, pairs->len), {CONCEPT_COUNT}, .test = test};
    for (int i = 0; i < CONCEPT_COUNT; i++)
        study.choices.is_tactical[i] = concept_is_tactical(i);
    for (guint i = 0; i < pairs->len; i++) {
        study.shifts[i] = shift_of(pair_at(pairs, i));
        choices_add(&study.choices, study.shifts[i].of);
    }
    choices_judge(&study.choices, lead, study.preferences);
    return study;
}

static ConceptDifference describe(const Study *study, int concept) {
    ConceptDifference found = {concept, study->preferences[concept]};
    Share gains = {0};
    for (guint i = 0; i < study->pairs->len; i++) {
        const Pair *pair = pair_at(study->pairs, i);
        int shift = (int)study->shifts[i].of[concept];
        found.chose_less += shift < 0;
        found.chose_more += shift > 0;
        share_add(&gains, shift ? pair_gain(pair) : 0, pair->first->item.max_points);
    }
    found.score = difference_of(&gains, study->test);
    found.raw.effect = found.preference.effect.value;
    found.raw.percent = found.score.percent.value;
    return found;
}

static void subtract_usual(Difference *score, double usual) {
    score->percent = (Interval){score->percent.value - usual, score->percent.low - usual,
                                score->percent.high - usual};
    score->verdict = score->percent.high < 0  ? PAIRED_WORSE
                     : score->percent.low > 0 ? PAIRED_BETTER
                                              : PAIRED_INCONCLUSIVE;
}

static void judge(const Study *study, ConceptDifference *found) {
    if (found->preference.clarity <= 0)
        return;
    found->verdict = found->preference.effect.value < 0 ? CONCEPT_LESS : CONCEPT_MORE;
    found->is_style = found->score.verdict == PAIRED_INCONCLUSIVE;
    add_examples(found, study->pairs, study->shifts);
}

static int clearest_first(gconstpointer first, gconstpointer second) {
    const ConceptDifference *a = first, *b = second;
    int order = (a->preference.clarity < b->preference.clarity) -
                (a->preference.clarity > b->preference.clarity);
    return order ? order : a->concept - b->concept;
}

// Frees the study.
static Diagnosis conclude(Study *study, Diagnosis diagnosis, bool gives_verdicts) {
    for (int i = 0; gives_verdicts && i < CONCEPT_COUNT; i++) {
        judge(study, &diagnosis.concepts[i]);
        diagnosis.findings += diagnosis.concepts[i].verdict != CONCEPT_INCONCLUSIVE;
        diagnosis.untested += preference_is_untested(&diagnosis.concepts[i].preference);
    }
    qsort(diagnosis.concepts, CONCEPT_COUNT, sizeof(ConceptDifference), clearest_first);
    g_free(study->shifts);
    return diagnosis;
}

// A forced line can be searched very deep at no cost, so a position counts for one ply at most.
static double depth_lead(const GArray *pairs) {
    double sum = 0;
    for (guint i = 0; i < pairs->len; i++) {
        int first = pair_at(pairs, i)->first->answer->depth,
            second = pair_at(pairs, i)->second->answer->depth;
        if (first > 0 && second > 0)
            sum += CLAMP(second - first, -1, 1);
    }
    return sum / MAX(1, pairs->len);
}

Diagnosis diagnosis_of(const GArray *pairs, const Share *gains, PairedTest test) {
    Study study = study_of(pairs, (Lead){paired_z(gains), depth_lead(pairs)}, test);
    Diagnosis diagnosis = {0};
    for (int i = 0; i < CONCEPT_COUNT; i++)
        diagnosis.concepts[i] = describe(&study, i);
    return conclude(&study, diagnosis, true);
}

Diagnosis diagnosis_beyond(const GArray *pairs, const Profiles *profiles, double percent,
                           double unseen) {
    Study study = study_of(pairs, (Lead){0}, (PairedTest){PAIRED_ALPHA});
    Diagnosis diagnosis = {0};
    for (int i = 0; i < CONCEPT_COUNT; i++) {
        diagnosis.concepts[i] = describe(&study, i);
        diagnosis.concepts[i].is_of_one_player = true;
    }
    if (profiles)
        norm_judge(profiles->effects, percent, unseen, &study.choices, study.preferences);
    for (guint i = 0; profiles && i < CONCEPT_COUNT; i++) {
        diagnosis.concepts[i].preference = study.preferences[i];
        subtract_usual(&diagnosis.concepts[i].score, norm_at(profiles->percents, i, percent));
    }
    return conclude(&study, diagnosis, profiles);
}

const char *concept_verdict_name(ConceptVerdict verdict) {
    static const char *const names[] = {"inconclusive", "less", "more"};
    return names[verdict];
}

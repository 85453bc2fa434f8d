#include "rating/concepts/diagnosis.h"

#include "os/signals.h"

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
    double points = found->score.verdict == PAIRED_INCONCLUSIVE
                        ? 1 - fabs(gain)
                        : copysign(1, found->score.percent.value) * gain;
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

static ConceptDifference describe(int concept, const GArray *pairs, const Shift *shifts,
                                  PairedTest test) {
    ConceptDifference found = {concept};
    Share gains = {0};
    for (guint i = 0; i < pairs->len; i++) {
        const Pair *pair = pair_at(pairs, i);
        int shift = (int)shifts[i].of[concept];
        found.chose_less += shift < 0;
        found.chose_more += shift > 0;
        share_add(&gains, shift ? pair_gain(pair) : 0, pair->first->item.max_points);
    }
    found.score = difference_of(&gains, test);
    return found;
}

// A weight is surer than moves, and one that is lost or gained whole is the surest.
static double clarity_of(const ConceptDifference *found) {
    const Weight *weight = &found->weight;
    double kept = fmin(weight->cp.value, weight->first_cp) /
                  fmax(1, fmax(weight->cp.value, weight->first_cp));
    return weight->verdict ? 2e6 - fmin(kept, 1)
                           : (found->verdict ? 1e6 : 0) + found->preference.clarity;
}

static int clearest_first(gconstpointer first, gconstpointer second) {
    const ConceptDifference *a = first, *b = second;
    int order = (clarity_of(a) < clarity_of(b)) - (clarity_of(a) > clarity_of(b));
    return order ? order : a->concept - b->concept;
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

Diagnosis diagnosis_of(const GArray *pairs, PairedTest test, const Weights *weights,
                       bool moves_tell) {
    g_autofree Shift *shifts = g_new0(Shift, pairs->len + 1);
    Choices choices = {CONCEPT_COUNT};
    for (int i = 0; i < CONCEPT_COUNT; i++)
        choices.is_tactical[i] = concept_is_tactical(i);
    for (guint i = 0; i < pairs->len; i++) {
        shifts[i] = shift_of(pair_at(pairs, i));
        choices_add(&choices, shifts[i].of);
    }
    Share gains = pairs_gains(pairs);
    Preference preferences[CONCEPT_COUNT];
    choices_judge(&choices, (Lead){paired_z(&gains), depth_lead(pairs)}, preferences);
    Diagnosis diagnosis = {.weights = *weights};
    for (int i = 0; i < CONCEPT_COUNT; i++) {
        ConceptDifference found = describe(i, pairs, shifts, test);
        found.preference = preferences[i];
        found.weight = weights->of[i];
        found.verdict = found.weight.verdict;
        if (!found.verdict && moves_tell && found.preference.clarity > 0)
            found.verdict = found.preference.effect.value < 0 ? CONCEPT_LESS : CONCEPT_MORE;
        if (found.verdict)
            add_examples(&found, pairs, shifts);
        diagnosis.findings += found.verdict != CONCEPT_INCONCLUSIVE;
        diagnosis.untested +=
            moves_tell && !weights->are_known && preference_is_untested(&found.preference);
        diagnosis.concepts[i] = found;
    }
    qsort(diagnosis.concepts, CONCEPT_COUNT, sizeof(ConceptDifference), clearest_first);
    return diagnosis;
}

static bool keep_repeated(ConceptDifference *found, const PlayerSpec *spec, int side,
                          GError **error) {
    g_autoptr(Player) player = player_new(spec);
    guint kept = 0;
    for (guint i = 0; i < found->example_count; i++) {
        const Result *result = pair_result(&found->examples[i], side);
        g_autoptr(Game) game = game_new(&result->item.position);
        g_autoptr(Answer) again = player_play(
            player,
            &(Request){game, .limit = spec->limit, .new_game = true, .cancel = cancel_on_signal()},
            error);
        if (!again)
            return false;
        if (again->move == result->answer->move)
            found->examples[kept++] = found->examples[i];
    }
    found->example_count = kept;
    return true;
}

bool diagnosis_check_again(Diagnosis *diagnosis, const PlayerSpec *const players[2],
                           GError **error) {
    for (guint i = 0; i < diagnosis->findings; i++)
        for (int side = 0; side < 2; side++)
            if (players[side] && player_is_engine(&players[side]->info) &&
                !keep_repeated(&diagnosis->concepts[i], players[side], side, error))
                return false;
    return true;
}

const char *concept_verdict_name(ConceptVerdict verdict) {
    static const char *const names[] = {"inconclusive", "less", "more"};
    return names[verdict];
}

// Names the concepts that the second of two players values less or more than the first. For a
// single player, the first is the suite's best move: see habits.h.
#pragma once

#include "chess/concepts.h"
#include "rating/concepts/difference.h"
#include "rating/concepts/pairs.h"
#include "rating/concepts/profile.h"
#include "stats/preference.h"

enum { DIAGNOSIS_MAX_EXAMPLES = 3 };

typedef enum { CONCEPT_INCONCLUSIVE, CONCEPT_LESS, CONCEPT_MORE } ConceptVerdict;

typedef struct {
    int concept;
    Preference preference;
    ConceptVerdict verdict;
    guint chose_less, chose_more; // positions where the second player's move has less or more of it
    Difference score;             // the part of the whole difference that comes from those
    bool is_of_one_player;
    bool is_style; // there is a verdict, and no cost or gain shows
    struct {
        double effect, percent;
    } raw;               // before the norm was subtracted
    guint example_count; // 0 without a verdict
    Pair examples[DIAGNOSIS_MAX_EXAMPLES];
} ConceptDifference;

typedef struct {
    ConceptDifference concepts[CONCEPT_COUNT]; // the clearest first
    guint findings;                            // how many have a verdict
    guint untested;                            // see preference_is_untested
} Diagnosis;

// `pairs` holds Pair, and `gains` is their Share.
Diagnosis diagnosis_of(const GArray *pairs, const Share *gains, PairedTest test);
// The same beyond what `profiles` show at a score of `percent`; without them, there is no verdict.
// `unseen` is the share of the suite that `pairs` leave out.
Diagnosis diagnosis_beyond(const GArray *pairs, const Profiles *profiles, double percent,
                           double unseen);
// "inconclusive", "less" or "more".
const char *concept_verdict_name(ConceptVerdict verdict);

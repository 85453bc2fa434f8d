// Names the concepts that the second of two players values less or more than the first. For a
// single player, the first is the suite's best move: see against_best.h.
#pragma once

#include "chess/concepts.h"
#include "player/player.h"
#include "rating/concepts/difference.h"
#include "rating/concepts/pairs.h"
#include "rating/concepts/weights.h"
#include "stats/preference.h"

enum { DIAGNOSIS_MAX_EXAMPLES = 20 };

typedef struct {
    int concept;
    Preference preference;
    ConceptVerdict verdict;
    guint chose_less, chose_more; // positions where the second player's move has less or more of it
    Difference score;             // the part of the whole difference that comes from those
    Weight weight;                // it gave the verdict, if it has one itself
    guint example_count;          // 0 without a verdict
    Pair examples[DIAGNOSIS_MAX_EXAMPLES];
} ConceptDifference;

typedef struct {
    ConceptDifference concepts[CONCEPT_COUNT]; // the clearest first
    guint findings;                            // how many have a verdict
    guint untested;                            // see preference_is_untested
    bool is_of_one_player;
    Weights weights;
} Diagnosis;

// `pairs` holds Pair. Where `weights` have no verdict, the moves may give one if `moves_tell`.
Diagnosis diagnosis_of(const GArray *pairs, PairedTest test, const Weights *weights,
                       bool moves_tell);
// Drops the examples in which an engine, asked again, chooses another move. `players` are by side,
// and NULL for one that cannot be asked.
bool diagnosis_check_again(Diagnosis *diagnosis, const PlayerSpec *const players[2],
                           GError **error);

// "inconclusive", "less" or "more".
const char *concept_verdict_name(ConceptVerdict verdict);

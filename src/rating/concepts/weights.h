// What each concept is worth to an engine, read from its scores of the probes.
#pragma once

#include "chess/concepts.h"
#include "stats/interval.h"

typedef enum { CONCEPT_INCONCLUSIVE, CONCEPT_LESS, CONCEPT_MORE } ConceptVerdict;

typedef struct {
    const char *unit; // what `cp` is for, such as "a pawn"; NULL for a concept without a weight
    Interval cp;
    double analyst;
    double first_cp; // in a comparison, where `cp` is the second player's; else NaN
    double usual;    // what most engines give, in this one's units
    ConceptVerdict verdict;
} Weight;

// All zeros without probes, or when the scores do not even follow the material.
typedef struct {
    bool are_known;
    bool is_plain; // the evaluation lacks so many terms that none of them is a finding
    Weight of[CONCEPT_COUNT];
} Weights;

// `scores` are as probes_ask gives them, or NULL. A verdict says that a usual term is missing.
Weights weights_of(const GArray *scores);
// The second's. A verdict says that it differs from the first's.
Weights weights_against(const GArray *first, const GArray *second);
// The share of the probes' boards that the two evaluate differently; NaN unless both have scores.
double weights_changed_share(const GArray *first, const GArray *second);

// Faults in an engine's own output that need no second build to show.
#pragma once

#include "rating/run/run.h"

typedef enum { DEFECT_COLOUR, DEFECT_FALSE_MATE, DEFECT_ILLEGAL_PV, DEFECT_COUNT } DefectKind;

enum { DEFECT_MAX_CASES = 10 };

typedef struct {
    SuiteItem item;
    char *remark; // what the engine said there
} DefectCase;

typedef struct {
    guint count, tested;
    double size;     // the sum of the cases' centipawns, where they have any
    bool is_unknown; // the run cannot have shown it
    GArray *cases;   // DefectCase: a few, the fewest men first. NULL unless it is a finding.
    bool is_new;     // in a comparison: the first player does not have it
} Defect;

typedef struct {
    Defect of[DEFECT_COUNT];
} Defects;

Defects defects_of(const RatingRun *run);
// Marks those of `second` that `first` lacked, or had at a third of the count or size.
void defects_mark_new(const Defects *first, Defects *second);
void defects_clear(Defects *defects);
// "colour-symmetry", "false-mate" or "illegal-pv".
const char *defect_id(DefectKind kind);
// DEFECT_COUNT when no defect has that id.
DefectKind defect_from_id(const char *id);
// A sentence, newly allocated.
char *defect_text(DefectKind kind, const Defect *defect);

static inline const DefectCase *defect_case(const Defect *defect, guint index) {
    return &g_array_index(defect->cases, DefectCase, index);
}

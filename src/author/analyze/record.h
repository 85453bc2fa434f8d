// An engine's best lines for one position: a record of `analyze`, and of mining's deep searches.
#pragma once

#include "chess/answer.h"
#include "job/record.h"

typedef struct {
    Record record;
    char *id;     // NULL in mining
    guint number; // in the whole suite, from 1
    Position position;
    Answer *answer;
} Analysis;

// Takes over `answer`. NULL when that is.
Analysis *analysis_new(const char *id, guint number, const Position *position, Answer *answer);
void analysis_free(Analysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_free)

extern const RecordFormat analysis_format;

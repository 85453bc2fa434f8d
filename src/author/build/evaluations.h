// The deepest analysis of each position, gathered from run files, CSV files and folders of them.
#pragma once

#include "base/text_file.h"
#include "chess/answer.h"

typedef struct {
    Position position;
    GArray *lines;    // Line: at least one, best first, no first move twice
    char *engine;     // or NULL
    bool has_repeats; // a CSV file gave a move twice: its rows are from several searches
    bool has_values;  // it is from --multipv all, and has every legal move
} Evaluation;

// Position to Evaluation; freed with g_hash_table_unref.
typedef GHashTable Evaluations;

// Whether the game is lost or won whatever is played. Where a single move wins, it is not.
bool evaluation_is_decided(const Evaluation *evaluation);

Evaluations *evaluations_new(void);
// Adds a run file of `analyze`, a CSV file in the original's columns, or those within a folder.
// The result does not depend on the order of the calls.
bool evaluations_read(Evaluations *evaluations, const char *path, GError **error);
bool evaluations_read_csv(Evaluations *evaluations, TextFile *file, GError **error);

// Reads analysis in the CSV columns of the original analyze.py, for one position or many.
#pragma once

#include "base/text_file.h"
#include "chess/answer.h"

// `lines` (Line, with the first move only) has at least one and no move twice, in the file's order.
// `engine` may be NULL. All are borrowed.
typedef void (*EvaluationFunc)(const Position *position, GArray *lines, const char *engine,
                               void *data);

bool evaluation_csv_read(TextFile *file, EvaluationFunc on_position, void *data, GError **error);

// The renderers of a finished rating summary.
#pragma once

#include "report/summary.h"

#include <stdio.h>

// The original's report, with intervals, faults and what a model's answers took.
void rating_print_text(FILE *stream, const Summary *summary);
// "Hash: 32, Threads: 1, time/pos: 0.074s", or a model's settings. Newly allocated.
char *rating_conditions(const Summary *summary);

json_t *rating_to_json(const Summary *summary);

// OutputWriters of a Summary: a row a position, and the positions that scored nothing as EPD.
bool rating_write_csv(FILE *stream, const void *summary, GError **error);
bool rating_write_missed(FILE *stream, const void *summary, GError **error);

// The result with that id, or with that number from 1.
const Result *rating_find_result(const Summary *summary, const char *id, GError **error);
// The position, the answer and a model's prompts and replies.
void rating_print_transcript(FILE *stream, const Result *result);
json_t *rating_result_to_json(const Summary *summary, const Result *result);

// The renderers of one player's rating.
#pragma once

#include "rating/summary/summary.h"
#include "render/common/diagnosis.h"

#include <stdio.h>

// The original's report, with intervals, faults and what a model's answers took.
void rating_print_text(FILE *stream, const Summary *summary);
json_t *rating_to_json(const Summary *summary);
// The "suite" of that JSON.
json_t *rating_suite_json(const Suite *suite);
// Its "repeatable": null when nothing was asked again.
json_t *rating_repeatable_json(const Repeats *repeats);
// What the page draws: that JSON with the first `most` answers.
json_t *rating_page_json(const Summary *summary, guint most);

// OutputWriters of a RatingRun: a row a position, and as EPD the positions that scored nothing or
// were blundered.
bool rating_write_csv(FILE *stream, const void *run, GError **error);
bool rating_write_missed(FILE *stream, const void *run, GError **error);

// The position, the answer and a model's prompts and replies.
void rating_print_transcript(FILE *stream, const Result *result);
json_t *rating_transcript_json(const RatingRun *run, const Result *result);

static inline Diagnosed rating_diagnosed(const Summary *summary) {
    return (Diagnosed){&summary->diagnosis, &summary->defects, summary->run->plan.suite};
}

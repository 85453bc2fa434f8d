// Answers as they stand in run files.
#pragma once

#include "base/fields.h"
#include "chess/answer.h"

json_t *answer_to_json(const Answer *answer);
// Checks every move against `position`, where the answer was given.
Answer *answer_from_json(const json_t *json, const Position *position, GError **error);

// Arrays of Message. The JSON may be anything; what is no array gives an empty transcript.
json_t *transcript_to_json(const GPtrArray *transcript);
GPtrArray *transcript_from_json(const json_t *json);

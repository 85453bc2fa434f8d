// Prints a report's JSON.
#pragma once

#include "base/fields.h"

#include <stdio.h>

// A member that is too long to hold as JSON all at once.
typedef struct {
    const char *key; // NULL ends an array of lists
    guint length;
    json_t *(*element)(guint index, const void *data); // a new reference
    const void *data;
} LongList;

// Takes over `object`, which has a member, and prints it with `lists` (may be NULL) as its last.
void json_print(FILE *stream, json_t *object, const LongList *lists);
// The first `most` elements as an array.
json_t *long_list_start(const LongList *list, guint most);
// A new array.
json_t *texts_json(const GPtrArray *texts);

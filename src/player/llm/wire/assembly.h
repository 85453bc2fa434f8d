// Builds a JSON document from a stream's fragments, in linear time and limited space.
#pragma once

#include "base/fields.h"

enum { ASSEMBLY_MAX_BYTES = 8 << 20 };

typedef struct {
    json_t *document; // an object; its appended strings are in place after assembly_finish
    bool complete;    // the event that ends a reply has come
    gsize bytes;      // kept so far; the owner stops past ASSEMBLY_MAX_BYTES
    gsize passed;     // bytes of the model's text that came in fragments which are not kept
    GHashTable *parts;
} Assembly;

Assembly *assembly_new(void);
void assembly_free(Assembly *assembly);

// The object at `key` of `parent`, made if need be. Borrowed.
json_t *assembly_member(json_t *parent, const char *key);
// The object that the stream numbers `index` in the array at `key`, made if need be. Borrowed.
json_t *assembly_element(Assembly *assembly, json_t *parent, const char *key, gint64 index);
// Adds the string `fragment`, if it is one, to the member `key` of `object`.
void assembly_append(Assembly *assembly, json_t *object, const char *key, const json_t *fragment);
// Sets the member to `value`, which stays the caller's, unless that is NULL or null, or would
// replace something with "".
void assembly_keep(Assembly *assembly, json_t *object, const char *key, json_t *value);
// assembly_keep for each member of `source`.
void assembly_keep_all(Assembly *assembly, json_t *object, json_t *source);

void assembly_finish(Assembly *assembly);

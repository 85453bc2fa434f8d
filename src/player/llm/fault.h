// Reads the error that a server reports. It stays inside this folder, as a GError whose code is a
// Verdict.
#pragma once

#include "base/fields.h"
#include "player/llm/verdict.h"

#define FAULT (fault_quark())

GQuark fault_quark(void);

// The provider's error object within a reply or event of any wire format, or NULL. Borrowed.
json_t *fault_find(json_t *document);
// Sets `error` from an HTTP status and the body. `document` is that body parsed, or NULL.
void fault_set(GError **error, int status, json_t *document, const char *body);
// The seconds that an error's text asks to wait, or 0.
double fault_delay(const char *text);

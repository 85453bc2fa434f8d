// Reads the error that a server reports. It stays inside this folder, as a GError whose code is a
// RequestEnd.
#pragma once

#include "base/fields.h"
#include "player/llm/wire/request_end.h"

#define SERVER_ERROR (server_error_quark())

GQuark server_error_quark(void);

// The provider's error object within a reply or event of any wire format, or NULL. Borrowed.
json_t *server_error_find(json_t *document);
// Sets `error` from an HTTP status and the body. `document` is that body parsed, or NULL.
void server_error_set(GError **error, int status, json_t *document, const char *body);
// The seconds that an error's text asks to wait, or 0.
double server_error_delay(const char *text);

// A model's requests as lines of a file, to be answered elsewhere.
#pragma once

#include "player/class.h"

// How a file holds its requests, each of which is on a line of its own.
typedef struct {
    const char *opening, *separator, *closing;
    const char *provider; // who sets the two limits; NULL when there are none
    guint max_requests, max_megabytes;
} RequestFile;

typedef enum {
    EXPORT_PROMPTS, // JSON Lines of `id` and `messages`
    EXPORT_BATCH,   // the provider's batch file
} ExportFormat;

// Fails unless the player is a model whose requests can be answered in one go.
const RequestFile *export_file_of(const PlayerSpec *spec, ExportFormat format, GError **error);
// The first request that `request` would make, under its id. Newly allocated.
char *export_line(const PlayerSpec *spec, ExportFormat format, const Request *request);
// The custom_id for a request's id, since Anthropic takes only [A-Za-z0-9_-]{1,64}. Newly
// allocated.
char *batch_id(const char *id);

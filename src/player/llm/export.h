// A model's requests as lines of a file, to be answered elsewhere.
#pragma once

#include "player/class.h"
#include "player/llm/batch.h"

typedef enum {
    EXPORT_PROMPTS, // JSON Lines of `id` and `messages`
    EXPORT_BATCH,   // the provider's batch file
} ExportFormat;

// Fails unless the player is a model whose requests can be answered in one go.
const RequestFile *export_file_of(const PlayerSpec *spec, ExportFormat format, GError **error);
// The first request that `request` would make, under its id. Newly allocated.
char *export_line(const PlayerSpec *spec, ExportFormat format, const Request *request);

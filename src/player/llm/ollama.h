// When a reply outgrows Ollama's context, the model loses the start of the prompt and writes on.
// Nothing in the reply says so.
#pragma once

#include "player/llm/call.h"

// Fails if the server says that the model's context is smaller than what the reply took.
bool ollama_check_context(const Model *model, HttpClient *client, GCancellable *cancel,
                          const Usage *usage, GError **error);

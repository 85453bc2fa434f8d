// A language model as the user configured it: read-only, and shared by all threads.
#pragma once

#include "player/llm/concede.h"
#include "player/llm/endpoint.h"
#include "player/llm/prompt.h"

typedef struct {
    char *name; // as the provider knows it
    Endpoint *endpoint;
    Prompts prompts;
    Ask ask;       // what every request starts from; it has no messages
    json_t *extra; // --extra-json, or NULL
    bool is_agent;
    int max_attempts;
    gint64 budget, max_turns, compaction_threshold; // agent mode's; a threshold of 0 is none
    int retries;
    double timeout_seconds; // of silence
    Learnt *learnt;         // the one part that changes
} Model;

// The settings' `engine` is "llm:PROVIDER/MODEL".
Model *model_new(const PlayerSettings *settings, GError **error);
void model_free(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

// A hash of what decides the answers but is not in a run's header. Newly allocated.
char *model_sha256(const Model *model);
// The JSON text for `ask`, with --extra-json merged in. Newly allocated.
char *model_request(const Model *model, const Ask *ask, bool indented);

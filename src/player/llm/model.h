// A language model as the user configured it: read-only, and shared by all threads.
#pragma once

#include "player/info.h"
#include "player/llm/endpoint.h"
#include "player/llm/prompt.h"
#include "player/llm/quirks.h"

// So that a temperature of 0.7 is sent as that.
#define MODEL_JSON_REALS JSON_REAL_PRECISION(15)

typedef struct {
    const PlayerInfo *player; // borrowed
    char *name;               // as the provider knows it
    Endpoint *endpoint;
    Prompts prompts;
    Ask ask;       // what every request starts from; it has no messages
    json_t *extra; // --extra-json, or NULL
    bool is_agent;
    int max_attempts;
    gint64 budget, max_turns, compaction_threshold; // agent mode's; a threshold of 0 is none
    int retries;
    double timeout_seconds; // of silence
    KnownQuirks *learnt;    // the one part that changes
} Model;

// The player's `engine` setting is "llm:PROVIDER/MODEL".
Model *model_new(const PlayerInfo *player, GError **error);
void model_free(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

// The request for `ask`, with --extra-json merged in: as a new reference, and as new text.
json_t *model_body(const Model *model, const Ask *ask);
char *model_request(const Model *model, const Ask *ask, bool indented);

// The providers known by name.
#pragma once

#include "player/llm/wire/wire.h"

typedef struct {
    const char *name;
    const char *base_url;
    const char *key_variable;
    const Wire *wire;
    bool hosted;              // a service that needs a key; else the user's own server
    const char *url_variable; // where its own SDK looks for another address, or NULL
    const char *limit_field;  // as in Ask; NULL for max_tokens
    bool nested_effort;       // as in Ask
    bool wraps_text;          // in the chat template, even on its completions endpoint
    bool shifts_context;      // see check_ollama_context
} Provider;

// NULL when there is none.
const Provider *provider_named(const char *name);
const Provider *provider_at(const char *host);
// "openai, anthropic, …", newly allocated.
char *provider_names(void);

// Where a model's requests go, and which key may go with them.
#pragma once

#include "base/error.h"
#include "player/llm/provider.h"
#include "player/settings.h"

typedef struct {
    Provider provider; // for one that is not listed, only the name, key variable and wire are set
    const Wire *wire;
    char *url;
    char *shown_url;    // without user, password and query
    GPtrArray *headers; // "Name: value", ended by NULL
    GPtrArray *secrets; // what endpoint_redact hides
    bool has_key;
    bool lacks_key; // a hosted provider's own address, and no key
    char *withheld; // why the provider's key is not sent, or NULL
} Endpoint;

// Also reads the environment.
Endpoint *endpoint_new(const char *provider, const LlmSettings *settings, GError **error);
void endpoint_free(Endpoint *endpoint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Endpoint, endpoint_free)

// `text` without the key or the URL's credentials, which a server may echo. Newly allocated.
char *endpoint_redact(const Endpoint *endpoint, const char *text);

// Splits a stream of server-sent events, which may arrive in pieces of any size.
#pragma once

#include "base/error.h"

typedef struct Sse Sse;

// Sees one event; both strings are borrowed, and `name` may be empty. False ends the stream.
typedef bool (*SseHandler)(const char *name, const char *payload, void *data, GError **error);

Sse *sse_new(SseHandler handler, void *data);
void sse_free(Sse *sse);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sse, sse_free)

// Fails only when the handler does.
bool sse_feed(Sse *sse, const char *bytes, gsize size, GError **error);
// The bytes held for an unfinished event, which the caller should limit.
gsize sse_pending(const Sse *sse);

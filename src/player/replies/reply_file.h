// A file of a model's replies, in JSON Lines: lines of `id` and `reply`, or a batch's results.
#pragma once

#include "player/llm/wire/wire.h"

typedef struct {
    char *id;
    guint line;
    Reply *reply;     // NULL when the request failed
    char *failure;    // then the cause
    const Wire *wire; // of a batch's reply; NULL for a plain one
} StoredReply;

typedef struct {
    char *name;
    GPtrArray *replies; // StoredReply, in the file's order
    GHashTable *by_id;
} ReplyFile;

// Warns of repeated ids. Of those, the first that has a reply counts.
ReplyFile *reply_file_read(const char *path, GError **error);
void reply_file_free(ReplyFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReplyFile, reply_file_free)

// The line with that id, or with the custom_id made from it; or NULL.
const StoredReply *reply_file_find(const ReplyFile *file, const char *id);
// Warns of the lines that are not among `found`, a set of StoredReply.
void reply_file_warn_of_others(const ReplyFile *file, GHashTable *found);

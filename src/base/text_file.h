// Reads a text file, a pipe or text in memory, in chunks. The first chunk is at hand from the
// start, so that a reader can tell the format without seeking.
#pragma once

#include "base/error.h"

#include <stdio.h>

enum { TEXT_CHUNK_BYTES = 64 << 10 };

typedef struct {
    FILE *stream;       // NULL for text in memory
    const char *unread; // of text in memory
    size_t unread_length;
    char *name;    // for messages
    char *chunk;   // within `buffer`; ends with a NUL but may hold others
    size_t length; // 0 at the end of the file
    guint warnings;
    char buffer[TEXT_CHUNK_BYTES + 1];
} TextFile;

// These skip a byte-order mark and refuse what is not text.
TextFile *text_file_open(const char *path, GError **error);
TextFile *text_file_of_stdin(GError **error);
// `bytes` must outlive the file.
TextFile *text_file_of_bytes(const char *bytes, size_t length, const char *name, GError **error);
void text_file_free(TextFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TextFile, text_file_free)

// Replaces the chunk with the next one.
bool text_file_advance(TextFile *file, GError **error);
// Warns of one line. Only a file's first few warnings are shown.
void text_file_warn(TextFile *file, guint line, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Up to `count` lines from the start of the chunk, stripped, without the blank ones and those that
// start with '#'. Freed with g_strfreev.
char **text_file_peek(const TextFile *file, guint count);

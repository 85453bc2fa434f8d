// Reads a text file or pipe in chunks. The first chunk is at hand from the start, so that a reader
// can tell the format without seeking.
#pragma once

#include "base/error.h"

#include <stdio.h>

enum { TEXT_CHUNK_BYTES = 64 << 10 };

typedef struct {
    FILE *stream;
    bool owns_stream;
    char *name;    // for messages
    char *chunk;   // within `buffer`; ends with a NUL but may hold others
    size_t length; // 0 at the end of the file
    char buffer[TEXT_CHUNK_BYTES + 1];
} TextFile;

// These skip a byte-order mark and refuse a compressed, UTF-16 or binary file.
TextFile *text_file_open(const char *path, GError **error);
// The stream stays the caller's.
TextFile *text_file_wrap(FILE *stream, const char *name, GError **error);
// The stream is closed with the file, or at once on failure.
TextFile *text_file_adopt(FILE *stream, const char *name, GError **error);
void text_file_free(TextFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TextFile, text_file_free)

// Replaces the chunk with the next one.
bool text_file_advance(TextFile *file, GError **error);
// Up to `count` lines from the start of the chunk, stripped, without the blank ones and those that
// start with '#'. Freed with g_strfreev.
char **text_file_peek(const TextFile *file, guint count);

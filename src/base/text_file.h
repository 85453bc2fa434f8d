// The one reader of lines: of a file, a pipe, or text in memory. LF, CRLF and CR all end a line.
// The first chunk is at hand from the start, so that a caller can tell the format without seeking.
#pragma once

#include "base/error.h"

#include <stdio.h>

enum { TEXT_CHUNK_BYTES = 64 << 10, LINE_MAX_BYTES = 4 << 20 };

typedef struct {
    char *name;       // for messages
    size_t max_bytes; // of a line; LINE_MAX_BYTES at first
    bool is_exact;    // only LF ends a line, which keeps that and every other byte

    GString *line;     // without its end or a byte-order mark; a NUL becomes a space
    guint line_number; // from 1
    bool ended;        // the line, which may be empty, is the last
    bool is_cut;       // it was refused as too long, and the next call gives more of it
    bool has_returns;

    // The source is one of these three.
    FILE *stream;
    size_t (*read)(char *buffer, size_t size);
    const char *bytes, *bytes_end;

    char *chunk; // what is unread in `buffer`; ends with a NUL but may hold others
    size_t length;
    bool after_return;
    guint warnings;
    char buffer[TEXT_CHUNK_BYTES + 1];
} TextFile;

// These skip a byte-order mark and refuse what is not text.
TextFile *text_file_open(const char *path, GError **error);
TextFile *text_file_of_stdin(GError **error);
// `bytes` must outlive the file.
TextFile *text_file_of_bytes(const char *bytes, size_t length, const char *name, GError **error);
// `path` is as resource_text names it.
TextFile *text_file_of_resource(const char *path, const char *name);
// The caller sets its source. Nothing is read before the first line is asked for.
TextFile *text_file_new(const char *name);
void text_file_free(TextFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TextFile, text_file_free)

bool text_file_next_line(TextFile *file, GError **error);
// All that is unread, as it stands.
GString *text_file_rest(TextFile *file, guint max_mib, GError **error);
// Up to `count` of the next lines in the chunk, stripped, without the blank ones and those that
// start with '#'. Freed with g_strfreev.
char **text_file_peek(const TextFile *file, guint count);
// Warns of one line. Only a file's first few warnings are shown.
void text_file_warn(TextFile *file, guint line, const char *format, ...) G_GNUC_PRINTF(3, 4);

// A file of up to 1 MiB, such as a prompt template, a key or a calibration, with line feeds for
// line ends and no blanks at its end. Newly allocated.
char *small_file_read(const char *path, GError **error);

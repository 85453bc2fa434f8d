// The lines of a text file, whichever of LF, CRLF and CR ends them.
#pragma once

#include "base/text_file.h"

enum { LINE_MAX_BYTES = 4 << 20 };

typedef struct {
    TextFile *file;
    size_t used;   // of its chunk
    GString *text; // the current line, without its end or a byte-order mark; a NUL becomes a space
    guint number;  // from 1
    bool ended;    // the current line, which may be empty, is the last
    size_t max_bytes; // of a line; LINE_MAX_BYTES at first
    bool after_return, has_returns;
} LineReader;

// `file` must outlive it.
LineReader *line_reader_new(TextFile *file);
void line_reader_free(LineReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LineReader, line_reader_free)

bool line_reader_next(LineReader *reader, GError **error);
// UTF-8 for text in Latin-1, which PGN prescribes and Windows saves; else NULL. Newly allocated.
char *line_from_latin1(const char *line);

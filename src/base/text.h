// Outside text made safe to show. Results are newly allocated.
#pragma once

#include <glib.h>

// What text gains when it is copied from a web page or a chat.
#define NO_BREAK_SPACE "\u00a0"
#define MARKDOWN_FENCE "```"

// Valid UTF-8 on one line: control characters, which could drive a terminal, become spaces.
char *text_line(const char *text);
// The same, but line feeds and tabs stay.
char *text_block(const char *text);
// text_line, cut to `length` characters with an ellipsis: for quoting input in a message.
char *text_excerpt(const char *text, long length);
// text_line in double quotes, escaped as in PGN and EPD.
char *text_quoted(const char *text);

// UTF-8 for text in Latin-1, which PGN prescribes and Windows saves; else NULL.
char *text_from_latin1(const char *text);

// Cuts the next word off `*text`, in place; "" at the end. The word is part of the text.
char *text_next_word(char **text);
// Writes the number and a NUL, and returns the NUL's place. For loops where printf is the main
// cost.
char *text_write_number(char *out, gint64 number);

void text_list_add(GStrvBuilder *list, const char *format, ...) G_GNUC_PRINTF(2, 3);

// The bytes of the byte-order mark that `text` starts with, or 0.
static inline size_t text_mark_length(const char *text) {
    return g_str_has_prefix(text, "\ufeff") ? 3 : 0;
}

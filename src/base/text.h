// Outside text made safe to show. Results are newly allocated.
#pragma once

#include <glib.h>

// Valid UTF-8 on one line: control characters, which could drive a terminal, become spaces.
char *text_line(const char *text);
// The same, but line feeds and tabs stay.
char *text_block(const char *text);
// text_line, cut to `length` characters with an ellipsis: for quoting input in a message.
char *text_excerpt(const char *text, long length);
// text_line in double quotes, escaped as in PGN and EPD.
char *text_quoted(const char *text);

// Cuts the next word off `*text`, in place; "" at the end. The word is part of the text.
char *text_next_word(char **text);

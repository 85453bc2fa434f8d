// Undoes what word processors and web pages do to chess notation.
#pragma once

#include <glib.h>
#include <stdbool.h>

// The ASCII that `sign` stands for: a dash, space, quote, ellipsis, ½, × or figurine as it is
// typed, nothing for an invisible sign, and a space for a symbol such as ±. NULL for ASCII itself,
// for letters and for the sign that replaces bad bytes.
const char *typography_ascii(gunichar sign);
// Valid UTF-8 with all such signs replaced. Newly allocated.
char *typography_plain(const char *text);
// The same for the spaces and quotes of an EPD line, in place. What stands in quotes stays.
void typography_plain_separators(GString *line);

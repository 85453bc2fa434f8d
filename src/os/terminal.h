// What the terminal behind a stream can show.
#pragma once

#include <stdbool.h>
#include <stdio.h>

enum { TERMINAL_DEFAULT_COLUMNS = 80 };

bool terminal_is_attached(FILE *stream);
int terminal_columns(FILE *stream);
// Whether a line can be drawn again in place.
bool terminal_can_redraw(FILE *stream);
// Honours NO_COLOR.
bool terminal_shows_color(FILE *stream);

// A table of text cells, printed in aligned columns or as Markdown.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct Grid Grid;

// `titles` is NULL-terminated. One that starts with a space heads a column of numbers.
Grid *grid_new(const char *const *titles);
void grid_free(Grid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, grid_free)

// A further such title, before the first cell.
void grid_column(Grid *grid, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Cells fill the rows from the left. They may hold outside text.
void grid_cell(Grid *grid, const char *format, ...) G_GNUC_PRINTF(2, 3);

void grid_print(FILE *stream, const Grid *grid, bool as_markdown);
// The same after a blank line.
void grid_print_apart(FILE *stream, const Grid *grid, bool as_markdown);
// One line of outside text that a terminal, or Markdown, shows as it is. Newly allocated.
char *grid_literal(const char *text, bool as_markdown);
// A line of `lead` and such text.
void grid_print_line(FILE *stream, const char *lead, const char *text, bool as_markdown);

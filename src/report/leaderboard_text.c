// A leaderboard as plain text and as Markdown, which have the same tables.
#include "report/leaderboard.h"

#include "base/text.h"
#include "report/grid.h"

#include <math.h>

enum { NAME_LENGTH = 40, CONDITIONS_LENGTH = 60, MAX_THEME_COLUMNS = 30 };

static void add_player(Grid *grid, const json_t *entry) {
    g_autofree char *name =
        text_excerpt(field_text(json_object_get(entry, "player"), "name", ""), NAME_LENGTH);
    grid_cell(grid, "%.0f", field_real(entry, "rank", 0));
    grid_cell(grid, "%s", name);
}

static void add_elo(Grid *grid, const json_t *rating) {
    if (!json_is_number(json_object_get(rating, "elo"))) {
        grid_cell(grid, "-");
        grid_cell(grid, "-");
        return;
    }
    grid_cell(grid, "%s%.0f", field_flag(rating, "extrapolated") ? "*" : "",
              field_real(rating, "elo", 0));
    grid_cell(grid, "%.0f to %.0f", field_real(rating, "low", 0), field_real(rating, "high", 0));
}

static bool any_has_elo(const json_t *entries) {
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (json_is_number(
                json_object_get(json_object_get(json_array_get(entries, i), "rating"), "elo")))
            return true;
    return false;
}

static Grid *ranking_grid(const json_t *entries) {
    bool has_elo = any_has_elo(entries);
    Grid *grid = grid_new();
    grid_column(grid, "Rank", true);
    grid_column(grid, "Player", false);
    if (has_elo) {
        grid_column(grid, "Elo", true);
        grid_column(grid, "95% interval", true);
    }
    grid_column(grid, "Score", true);
    grid_column(grid, "95% interval", true);
    grid_column(grid, "Positions", true);
    grid_column(grid, "Conditions", false);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        g_autofree char *conditions =
            text_excerpt(field_text(entry, "conditions", ""), CONDITIONS_LENGTH);
        add_player(grid, entry);
        if (has_elo)
            add_elo(grid, json_object_get(entry, "rating"));
        grid_cell(grid, "%.1f%%", field_real(entry, "percent", 0));
        grid_cell(grid, "%.1f to %.1f", field_real(entry, "percent_low", 0),
                  field_real(entry, "percent_high", 0));
        grid_cell(grid, "%s%.0f", field_flag(entry, "complete") ? "" : "(incomplete) ",
                  field_real(entry, "positions", 0));
        grid_cell(grid, "%s", conditions);
    }
    return grid;
}

// The heat of a cell, in fifths of the points.
static const char *shade(double percent) {
    static const char *const shades[] = {"·", "░", "▒", "▓", "█"};
    return shades[(int)CLAMP(percent / 20, 0, 4)];
}

static Grid *heat_grid(const json_t *entries, size_t theme_count) {
    Grid *grid = grid_new();
    grid_column(grid, "Rank", true);
    grid_column(grid, "Score by theme", false);
    for (size_t i = 0; i < theme_count; i++) {
        g_autofree char *number = g_strdup_printf("%zu", i + 1);
        grid_column(grid, number, true);
    }
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *themes = json_object_get(json_array_get(entries, i), "themes");
        add_player(grid, json_array_get(entries, i));
        for (size_t j = 0; j < theme_count; j++) {
            double percent = round(field_real(json_array_get(themes, j), "percent", 0));
            grid_cell(grid, "%.0f%s", percent, shade(percent));
        }
    }
    return grid;
}

static void print_line(FILE *stream, const char *lead, const char *text, bool as_markdown) {
    g_autofree char *literal = grid_literal(text, as_markdown);
    fprintf(stream, "%s%s\n", lead, literal);
}

static void print_heat_map(FILE *stream, const json_t *board, bool as_markdown) {
    const json_t *themes = json_object_get(board, "themes");
    size_t count = json_array_size(themes);
    if (count < 2 || count > MAX_THEME_COLUMNS)
        return;
    g_autoptr(Grid) grid = heat_grid(json_object_get(board, "entries"), count);
    fputc('\n', stream);
    grid_print(stream, grid, as_markdown);
    fputc('\n', stream);
    for (size_t i = 0; i < count; i++) {
        fprintf(stream, "%*zu", as_markdown ? 0 : 3, i + 1);
        print_line(stream, ". ", field_text(json_array_get(themes, i), "title", ""), as_markdown);
    }
}

static void print_board(FILE *stream, const json_t *board, bool as_markdown) {
    print_line(stream, as_markdown ? "## Leaderboard on " : "Leaderboard on ",
               field_text(json_object_get(board, "suite"), "name", ""), as_markdown);
    fputc('\n', stream);
    g_autoptr(Grid) grid = ranking_grid(json_object_get(board, "entries"));
    grid_print(stream, grid, as_markdown);
    const json_t *notes = json_object_get(board, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++)
        print_line(stream, as_markdown || i == 0 ? "\nNote: " : "Note: ",
                   json_string_value(json_array_get(notes, i)), as_markdown);
    print_heat_map(stream, board, as_markdown);
}

static void print_boards(FILE *stream, const json_t *leaderboard, bool as_markdown) {
    const json_t *boards = json_object_get(leaderboard, "boards");
    for (size_t i = 0; i < json_array_size(boards); i++) {
        fputs(i ? "\n" : "", stream);
        print_board(stream, json_array_get(boards, i), as_markdown);
    }
}

void leaderboard_print_text(FILE *stream, const json_t *leaderboard) {
    print_boards(stream, leaderboard, false);
}

bool leaderboard_write_markdown(FILE *stream, const void *leaderboard,
                                G_GNUC_UNUSED GError **error) {
    print_boards(stream, leaderboard, true);
    return true;
}

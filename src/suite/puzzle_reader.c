#include "suite/puzzle_reader.h"

#include "base/csv/reader.h"
#include "base/text.h"
#include "chess/fen.h"
#include "chess/notation.h"
#include "suite/epd/operations.h"
#include "suite/themes/names.h"

#include <string.h>

#define BOARD_LETTERS "pnbrqkPNBRQK12345678/"

enum { MAX_RATING = 10000 };

// Column indexes, or -1.
typedef struct {
    int id, fen, moves, target, rating, themes;
} Columns;

typedef struct {
    Reading *reading;
    bool has_columns;
    Columns columns;
    guint title_rows;
} Puzzles;

bool puzzle_file_detect(const TextFile *file) {
    g_auto(GStrv) lines = text_file_peek(file, CSV_MAX_TITLE_ROWS);
    for (char **line = lines; *line; line++) {
        g_autoptr(GString) epd = g_string_new(*line);
        epd_unquote_cell(epd);
        if (*epd->str != '"' && fen_opens(epd->str))
            return epd->str[strspn(epd->str, BOARD_LETTERS " -wacdefgh09")] == ',';
        g_auto(GStrv) cells = g_strsplit_set(g_strdelimit(*line, "\"", ' '), ",;\t", -1);
        CsvCells row = {(const char *const *)cells, g_strv_length(cells)};
        for (guint i = 0; i < row.count; i++)
            if (fen_opens(g_strstrip(cells[i])))
                return true;
        if (row.count > 1 && csv_cells_find(&row, "fen|input") >= 0)
            return true;
    }
    return g_str_has_suffix(file->name, ".csv");
}

static bool read_header(const CsvCells *row, Columns *columns) {
    *columns = (Columns){csv_cells_find(row, "puzzleid|id"), csv_cells_find(row, "fen|input"),
                         csv_cells_find(row, "moves"),       csv_cells_find(row, "target"),
                         csv_cells_find(row, "rating"),      csv_cells_find(row, "themes")};
    return columns->fen >= 0 && (columns->moves >= 0 || columns->target >= 0);
}

static bool guess_columns(const CsvCells *row, Columns *columns) {
    if (row->count >= 8 && fen_opens(row->cells[1]))
        *columns = (Columns){.id = 0, .fen = 1, .moves = 2, .target = -1, .rating = 3, .themes = 7};
    else if (row->count == 2 && fen_opens(row->cells[0]))
        *columns =
            (Columns){.id = -1, .fen = 0, .moves = -1, .target = 1, .rating = -1, .themes = -1};
    else
        return false;
    return true;
}

// The first move is the opponent's, and leads to the position that the solver sees.
static bool read_line_of_moves(const char *cell, SuiteItem *item, GError **error) {
    g_autofree char *text = g_strdup(cell);
    Move moves[PUZZLE_MAX_PLIES];
    guint count = 0;
    Position position = item->position;
    char *rest;
    for (char *word = strtok_r(text, " ,", &rest); word; word = strtok_r(NULL, " ,", &rest)) {
        if (count == PUZZLE_MAX_PLIES)
            return refuse(error, ERROR_INPUT, "Moves has more than %d moves", PUZZLE_MAX_PLIES);
        if (!move_read(&position, word, &moves[count], error)) {
            g_prefix_error(error, "move %u of Moves: ", count + 1);
            return false;
        }
        position = position_after(&position, moves[count]);
        if (++count == 1)
            item->position = position;
    }
    if (count == 0 || count % 2)
        return refuse(
            error, ERROR_INPUT,
            "Moves has %u moves: it must start with the opponent's and end with the solver's",
            count);
    item->solution_length = count - 1;
    item->solution = g_memdup2(moves + 1, item->solution_length * sizeof(Move));
    point_table_add(&item->table, moves[1], POINTS_TOP);
    return true;
}

static bool read_target(const char *cell, SuiteItem *item, GError **error) {
    Move move;
    if (!move_read(&item->position, cell, &move, error)) {
        g_prefix_error(error, "target ");
        return false;
    }
    point_table_add(&item->table, move, POINTS_TOP);
    return true;
}

static int read_rating(const Reading *reading, const char *cell, guint line) {
    if (csv_number_is_absent(cell))
        return 0;
    double grouped = csv_number_grouped(cell);
    double rating = grouped <= MAX_RATING ? grouped : csv_number_decimal(cell);
    if (rating >= 1 && rating <= MAX_RATING)
        return (int)rating;
    findings_add(&reading->findings->warnings, line, "rating", "ignored the rating '%.20s'", cell);
    return 0;
}

static bool read_puzzle(const Puzzles *puzzles, const CsvCells *row, SuiteItem *item) {
    const Columns *columns = &puzzles->columns;
    const Reading *reading = puzzles->reading;
    const char *fen = csv_cells_at(row, columns->fen);
    unsigned repairs;
    g_autoptr(GError) fault = NULL;
    if (!epd_parse_position(fen, &item->position, &repairs, &fault)) {
        findings_add(&reading->findings->errors, row->line, "bad_position", "%s", fault->message);
        return false;
    }
    if (columns->target >= 0
            ? !read_target(csv_cells_at(row, columns->target), item, &fault)
            : !read_line_of_moves(csv_cells_at(row, columns->moves), item, &fault)) {
        findings_add(&reading->findings->errors, row->line, "illegal_move", "%s", fault->message);
        return false;
    }
    reading_note_repairs(reading, row->line, repairs);
    const char *id = csv_cells_at(row, columns->id), *tags = csv_cells_at(row, columns->themes);
    item->id = *id ? text_line(id) : NULL;
    item->tags = *tags ? text_line(tags) : NULL;
    item->rating = read_rating(reading, csv_cells_at(row, columns->rating), row->line);
    return true;
}

static bool refuse_columns(const Reading *reading, GError **error) {
    return refuse(
        error, ERROR_INPUT,
        "%s has no puzzle header: expected the columns FEN and Moves, or input and target",
        reading->file->name);
}

static bool take_row(const CsvCells *row, void *data, GError **error) {
    Puzzles *puzzles = data;
    if (!puzzles->has_columns) {
        bool is_header = read_header(row, &puzzles->columns);
        puzzles->has_columns = is_header || guess_columns(row, &puzzles->columns);
        if (is_header || !puzzles->has_columns)
            return ++puzzles->title_rows <= CSV_MAX_TITLE_ROWS ||
                   refuse_columns(puzzles->reading, error);
    }
    // Files that were joined repeat their header.
    Columns repeated;
    if (csv_cells_is_comment(row))
        return true;
    if (!strchr(csv_cells_at(row, puzzles->columns.fen), '/') && read_header(row, &repeated)) {
        puzzles->columns = repeated;
        return true;
    }
    SuiteItem item = {.line = row->line};
    if (!read_puzzle(puzzles, row, &item))
        return reading_check_errors(puzzles->reading, error);
    const char *theme = item.tags ? theme_of_tags(item.tags) : NULL;
    return collector_add(puzzles->reading, &item, 0, theme, error);
}

bool puzzle_read(Reading *reading, GError **error) {
    Puzzles puzzles = {reading};
    return csv_read_cells(reading->file, take_row, &puzzles, error) &&
           (puzzles.has_columns || refuse_columns(reading, error));
}

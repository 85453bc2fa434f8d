#include "store/games_csv.h"

#include "base/csv_reader.h"
#include "base/output.h"
#include "base/text.h"
#include "chess/pgn.h"

#include <math.h>
#include <string.h>

// Where there is a column for each player, Black's follows White's.
typedef enum {
    ID,
    TRANSCRIPT,
    RESULT,
    NAME,
    SCORE = NAME + 2,
    ILLEGAL = SCORE + 2,
    RESIGNED = ILLEGAL + 2,
    FORFEITED = RESIGNED + 2,
    TITLE = FORFEITED + 2,
    LENGTH,
    SECONDS,
    COLUMNS,
} Column;

static const char *const titles[COLUMNS + 1] = {"game_id",
                                                "transcript",
                                                "result",
                                                "player_one",
                                                "player_two",
                                                "player_one_score",
                                                "player_two_score",
                                                "player_one_illegal_moves",
                                                "player_two_illegal_moves",
                                                "player_one_resignation",
                                                "player_two_resignation",
                                                "player_one_failed_to_find_legal_move",
                                                "player_two_failed_to_find_legal_move",
                                                "game_title",
                                                "number_of_moves",
                                                "time_taken"};

typedef struct {
    const char *path;
    GameRowFunc on_game;
    void *data;
    const CsvRow *row;
    int places[COLUMNS];
    guint width; // of the header; 0 until it is found
    guint games;
} Reader;

static const char *cell(const Reader *reader, Column column) {
    return csv_row_cell(reader->row, reader->places[column]);
}

static bool refuse_cell(const Reader *reader, Column column, const char *wanted, GError **error) {
    g_autofree char *shown = text_excerpt(cell(reader, column), 40);
    return refuse(error, ERROR_INPUT, "%s:%u: %s must be %s, not '%s'", reader->path,
                  reader->row->line, titles[column], wanted, shown);
}

// NaN unless the text is a number, with a decimal point or comma.
static double number_in(const char *text) {
    g_autofree char *pointed = g_strdelimit(g_strdup(text), ",", '.');
    char *end;
    double number = g_ascii_strtod(pointed, &end);
    return end > pointed && !*end ? number : NAN;
}

// An empty cell leaves `*count` as it is.
static bool read_count(const Reader *reader, Column column, guint *count, GError **error) {
    const char *text = cell(reader, column);
    double number = *text ? number_in(text) : *count;
    // "1,000" may be one or a thousand.
    bool is_grouped = strlen(text + strcspn(text, ".,")) == 4;
    if (!(number >= 0 && number <= PGN_MAX_PLIES) || number != floor(number) || is_grouped)
        return refuse_cell(reader, column, "a plain whole number up to 20000", error);
    *count = (guint)number;
    return true;
}

static bool read_flag(const Reader *reader, Column column, bool *flag, GError **error) {
    static const char *const yes[] = {"true", "t", "yes", "y", "1", NULL};
    static const char *const no[] = {"false", "f", "no", "n", "0", "", NULL};
    g_autofree char *word = g_ascii_strdown(cell(reader, column), -1);
    *flag = g_strv_contains(yes, word);
    return *flag || g_strv_contains(no, word) ||
           refuse_cell(reader, column, "True or False", error);
}

// A spreadsheet may have turned the result into a date; the score then stands in for it.
static bool read_result(const Reader *reader, GameResult *result, GError **error) {
    if (result_parse(cell(reader, RESULT), result))
        return true;
    const char *score = cell(reader, SCORE);
    double points = g_str_equal(score, "1/2") || g_str_equal(score, "½") ? 0.5 : number_in(score);
    *result = points == 1 ? RESULT_WHITE_WINS : points == 0 ? RESULT_BLACK_WINS : RESULT_DRAW;
    return points == 0 || points == 0.5 || points == 1 ||
           refuse_cell(reader, RESULT, "1-0, 0-1 or 1/2-1/2", error);
}

// Without the apostrophe that keeps a spreadsheet from running it.
static char *read_name(const Reader *reader, Column column, GError **error) {
    const char *name = cell(reader, column);
    if (!*name) {
        refuse_cell(reader, column, "a name", error);
        return NULL;
    }
    return text_line(name + (name[0] == '\'' && name[1] && strchr("=+-@", name[1])));
}

static gint64 tag_number(const json_t *tags, const char *name, gint64 most) {
    gint64 number = g_ascii_strtoll(field_text(tags, name, "0"), NULL, 10);
    return CLAMP(number, 0, most);
}

static PlayedGame *read_transcript(const Reader *reader, GameResult result, json_t **tags) {
    Position initial = position_initial();
    g_autoptr(Game) game = pgn_parse(cell(reader, TRANSCRIPT), "", &initial, tags, NULL);
    if (!game)
        game = game_new(&initial);
    PlayedGame *played = played_new(game);
    played->opening_plies = (guint)tag_number(*tags, "bookplies", game_plies(game));
    if (!played_end_by_rule(played) || played->result != result)
        played->ending = ending_from_name(field_text(*tags, "ending", ""));
    played->result = result;
    return played;
}

static bool read_side(const Reader *reader, Color color, PlayedGame *played, GError **error) {
    guint illegal = 0;
    bool resigned, forfeited;
    if (!read_count(reader, ILLEGAL + color, &illegal, error) ||
        !read_flag(reader, RESIGNED + color, &resigned, error) ||
        !read_flag(reader, FORFEITED + color, &forfeited, error))
        return false;
    played->sides[color].illegal_moves = illegal;
    if (resigned || forfeited)
        played->ending = resigned ? ENDING_RESIGNATION : ENDING_FORFEIT;
    return true;
}

static bool read_game(Reader *reader, GameResult result, GError **error) {
    g_autoptr(json_t) tags = NULL;
    g_autoptr(PlayedGame) played = read_transcript(reader, result, &tags);
    g_autofree char *white = read_name(reader, NAME + WHITE, error);
    g_autofree char *black = white ? read_name(reader, NAME + BLACK, error) : NULL;
    // Another program's tags may be a made-up prompt.
    bool has_our_tags = field_has(tags, "ending");
    double seconds = number_in(cell(reader, SECONDS));
    GameRow row = {.number = reader->games++,
                   .id = cell(reader, ID),
                   .names = {white, black},
                   .pair = tag_number(tags, "openingpair", G_MAXINT) - 1,
                   .played = played,
                   .seconds = isfinite(seconds) ? seconds : 0,
                   .date = has_our_tags ? field_text(tags, "date", NULL) : NULL,
                   .time_control = has_our_tags ? field_text(tags, "timecontrol", NULL) : NULL};
    game_row_count_moves(&row);
    if (!black || !read_side(reader, WHITE, played, error) ||
        !read_side(reader, BLACK, played, error) || !read_count(reader, LENGTH, &row.length, error))
        return false;
    if (game_plies(played->game) == 0)
        row.moves[WHITE] = row.moves[BLACK] = row.length;
    return reader->on_game(&row, reader->data, error);
}

static bool is_header(const CsvRow *row) {
    return csv_row_find(row, titles[NAME + WHITE]) >= 0 &&
           csv_row_find(row, titles[NAME + BLACK]) >= 0 &&
           (csv_row_find(row, titles[RESULT]) >= 0 || csv_row_find(row, titles[SCORE]) >= 0);
}

static bool take_row(const CsvRow *row, void *data, GError **error) {
    Reader *reader = data;
    reader->row = row;
    // Files that were joined repeat the header.
    if (is_header(row)) {
        reader->width = row->count;
        for (Column column = 0; column < COLUMNS; column++)
            reader->places[column] = csv_row_find(row, titles[column]);
        return true;
    }
    if (!reader->width)
        return true;
    for (guint i = reader->width; i < row->count; i++)
        if (*row->cells[i])
            return refuse(error, ERROR_INPUT,
                          "%s:%u: more cells than the header has; quote those with a separator",
                          reader->path, row->line);
    GameResult result;
    return read_result(reader, &result, error) &&
           (result == RESULT_NONE || read_game(reader, result, error));
}

bool games_csv_read(const char *path, GameRowFunc on_game, void *data, GError **error) {
    Reader reader = {path, on_game, data};
    return csv_read_file(path, take_row, &reader, error) &&
           (reader.width ||
            refuse(error, ERROR_INPUT,
                   "%s is neither a run file nor a CSV of games, which has the columns "
                   "player_one, player_two and result",
                   path));
}

void games_csv_write_header(FILE *stream) {
    output_csv_row(stream, titles);
}

void games_csv_write_row(FILE *stream, const GameRow *row) {
    const PlayedGame *played = row->played;
    g_autofree char *transcript = g_strchomp(game_row_pgn(row, false));
    g_autofree char *title = g_strdup_printf("%s vs. %s", row->names[WHITE], row->names[BLACK]);
    char illegal[2][24], length[24], seconds[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(length, sizeof length, "%u", row->length);
    const char *cells[COLUMNS + 1] = {
        [ID] = row->id,
        [TRANSCRIPT] = transcript,
        [RESULT] = result_text(played->result),
        [TITLE] = title,
        [LENGTH] = length,
        [SECONDS] = g_ascii_formatd(seconds, sizeof seconds, "%.3f", row->seconds),
    };
    for (Color color = WHITE; color <= BLACK; color++) {
        bool lost = played->result == result_win_for(color_other(color));
        g_snprintf(illegal[color], sizeof illegal[color], "%" G_GINT64_FORMAT,
                   played->sides[color].illegal_moves);
        cells[NAME + color] = row->names[color];
        cells[SCORE + color] = played->result == RESULT_DRAW ? "1/2" : lost ? "0" : "1";
        cells[ILLEGAL + color] = illegal[color];
        cells[RESIGNED + color] = lost && played->ending == ENDING_RESIGNATION ? "True" : "False";
        cells[FORFEITED + color] = lost && played->ending == ENDING_FORFEIT ? "True" : "False";
    }
    output_csv_row(stream, cells);
}

#include "match/read/csv.h"

#include "base/csv/file.h"
#include "base/csv/writer.h"
#include "chess/pgn/reader.h"
#include "chess/typography.h"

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
                                                "result|player_one_score",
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

static const CsvLayout layout = {titles, 1 << RESULT | 1 << (NAME + WHITE) | 1 << (NAME + BLACK),
                                 1 << RESULT, "a run file"};

typedef struct {
    GameRowFunc on_game;
    void *data;
    guint games;
} Reader;

static bool read_flag(const CsvRow *cells, Column column, bool *flag, GError **error) {
    static const char *const yes[] = {"true", "t", "yes", "y", "1", NULL};
    static const char *const no[] = {"false", "f", "no", "n", "0", "", NULL};
    g_autofree char *word = g_ascii_strdown(csv_cell(cells, column), -1);
    *flag = g_strv_contains(yes, word);
    return *flag || g_strv_contains(no, word) ||
           csv_refuse_cell(cells, column, "True or False", error);
}

// A spreadsheet may have turned the result into a date; the score then stands in for it.
static bool read_result(const CsvRow *cells, GameResult *result, GError **error) {
    g_autofree char *plain = typography_plain(csv_cell(cells, RESULT));
    if (result_parse(plain, result))
        return true;
    const char *score = csv_cell(cells, SCORE);
    double points =
        g_str_equal(score, "1/2") || g_str_equal(score, "½") ? 0.5 : csv_value(cells, SCORE);
    *result = points == 1 ? RESULT_WHITE_WINS : points == 0 ? RESULT_BLACK_WINS : RESULT_DRAW;
    return points == 0 || points == 0.5 || points == 1 ||
           csv_refuse_cell(cells, RESULT, "1-0, 0-1 or 1/2-1/2", error);
}

static PlayedGame *read_transcript(const CsvRow *cells, GameResult result, GHashTable **tags) {
    Position initial = position_initial();
    const char *transcript = csv_cell(cells, TRANSCRIPT);
    g_autoptr(GError) fault = NULL;
    g_autoptr(Game) game = *transcript ? pgn_parse(transcript, "", &initial, tags, &fault) : NULL;
    if (fault) {
        g_prefix_error(&fault, "the result counts, but the transcript is left out: ");
        csv_warn(cells, fault->message);
    }
    if (!game)
        game = game_new(&initial);
    return game_row_played(game, *tags, result);
}

static bool read_side(const CsvRow *cells, Color color, PlayedGame *played, GError **error) {
    int illegal = 0;
    bool resigned, forfeited;
    if (!csv_whole(cells, ILLEGAL + color, 0, PGN_MAX_PLIES, &illegal, error) ||
        !read_flag(cells, RESIGNED + color, &resigned, error) ||
        !read_flag(cells, FORFEITED + color, &forfeited, error))
        return false;
    played->sides[color].illegal_tries = illegal;
    if (resigned || forfeited)
        played->ending = resigned ? ENDING_RESIGNATION : ENDING_FORFEIT;
    return true;
}

static bool read_game(Reader *reader, const CsvRow *cells, GameResult result, GError **error) {
    g_autoptr(GHashTable) tags = NULL;
    g_autoptr(PlayedGame) played = read_transcript(cells, result, &tags);
    g_autofree char *white = csv_text(cells, NAME + WHITE), *black = csv_text(cells, NAME + BLACK);
    double seconds = csv_value(cells, SECONDS);
    GameRow row = {.number = reader->games++,
                   .id = csv_cell(cells, ID),
                   .names = {white, black},
                   .played = played,
                   .seconds = isfinite(seconds) ? seconds : 0};
    // Another program's tags may be a made-up prompt.
    bool has_our_tags = pgn_tag(tags, "ending", NULL) || pgn_tag(tags, "openingpair", NULL);
    game_row_read_tags(&row, has_our_tags ? tags : NULL);
    game_row_count_moves(&row);
    int length = (int)row.length;
    if (!read_side(cells, WHITE, played, error) || !read_side(cells, BLACK, played, error) ||
        !csv_whole(cells, LENGTH, 0, PGN_MAX_PLIES, &length, error))
        return false;
    row.length = (guint)length;
    if (game_plies(played->game) == 0)
        row.moves[WHITE] = row.moves[BLACK] = row.length;
    return reader->on_game(&row, reader->data, error);
}

static bool take_row(const CsvRow *cells, void *reader, GError **error) {
    GameResult result;
    return read_result(cells, &result, error) &&
           (result == RESULT_NONE || read_game(reader, cells, result, error));
}

bool games_csv_read(const char *path, GameRowFunc on_game, void *data, GError **error) {
    return csv_file_read(path, &layout, take_row, &(Reader){on_game, data}, error);
}

void games_csv_write_header(FILE *stream) {
    const char *cells[COLUMNS + 1];
    memcpy(cells, titles, sizeof cells);
    cells[RESULT] = "result";
    csv_write_row(stream, cells);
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
                   played->sides[color].illegal_tries);
        cells[NAME + color] = row->names[color];
        cells[SCORE + color] = played->result == RESULT_DRAW ? "1/2" : lost ? "0" : "1";
        cells[ILLEGAL + color] = illegal[color];
        cells[RESIGNED + color] = lost && played->ending == ENDING_RESIGNATION ? "True" : "False";
        cells[FORFEITED + color] = lost && played->ending == ENDING_FORFEIT ? "True" : "False";
    }
    csv_write_row(stream, cells);
}

// A match game by game.
#include "render/match/match.h"

#include "chess/pgn/writer.h"
#include "match/read/csv.h"
#include "match/read/pgn.h"
#include "match/seen_games.h"
#include "os/output.h"

typedef struct {
    const MatchSummary *summary;
    SeenGames *present;
    FILE *stream;
    const char *gap;
} Addition;

static bool add_game(const GameRow *row, void *data, G_GNUC_UNUSED GError **error) {
    Addition *addition = data;
    GameRow judged = *row;
    judged.file++;
    seen_games_judge(addition->present, &judged);
    if (judged.evidence == GAME_COPY)
        return true;
    g_autofree char *pgn = game_row_pgn(row, true);
    fputs(addition->gap, addition->stream);
    fputs(pgn, addition->stream);
    addition->gap = "";
    return true;
}

static bool match_write_pgn(FILE *stream, const void *data, GError **error) {
    Addition addition = *(const Addition *)data;
    addition.stream = stream;
    setvbuf(stream, NULL, _IONBF, 0); // a write for each game, since shards may share the file
    return match_summary_each_game(addition.summary, add_game, &addition, error);
}

static bool note_game(const GameRow *row, void *present, G_GNUC_UNUSED GError **error) {
    GameRow judged = *row;
    seen_games_judge(present, &judged);
    return true;
}

bool match_append_pgn(const char *path, const MatchSummary *summary, bool only_new,
                      GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, path);
    g_strv_builder_addv(builder, (const char **)summary->paths);
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    g_autoptr(SeenGames) present = seen_games_new((const char *const *)paths);
    bool exists = !output_is_stream(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    return (!exists || !only_new || games_pgn_scan(path, note_game, present, error)) &&
           output_append(path, match_write_pgn,
                         &(Addition){summary, present, .gap = exists ? pgn_gap_after(path) : ""},
                         error);
}

static bool write_csv(const GameRow *row, void *stream, G_GNUC_UNUSED GError **error) {
    games_csv_write_row(stream, row);
    return true;
}

bool match_write_csv(FILE *stream, const void *summary, GError **error) {
    games_csv_write_header(stream);
    return match_summary_each_game(summary, write_csv, stream, error);
}

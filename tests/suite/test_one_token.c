// No reader drops a token in silence: when one is changed or appended in a valid line, the result
// differs, or the line is refused or warned of, unless the token means nothing.
#include "support/check.h"

#include "base/seed.h"
#include "chess/fen.h"
#include "chess/moves.h"
#include "chess/notation.h"
#include "match/play/book.h"
#include "match/play/openings.h"
#include "suite/load.h"

#include <glib/gstdio.h>

enum { TRIALS = 3000 };

static guint warnings;
static char *path;

static void count_warning(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                          G_GNUC_UNUSED const char *message, G_GNUC_UNUSED void *data) {
    warnings++;
}

static guint draw(guint64 *seed, size_t below) {
    *seed = seed_derive(*seed, 1);
    return (guint)(*seed % below);
}

#define PICK(seed, array) ((array)[draw(seed, G_N_ELEMENTS(array))])

static Game *random_game(const Position *start, guint plies, guint64 seed) {
    Game *game = game_new(start);
    opening_add_random(game, plies, seed);
    return game;
}

// The line with `token` in place of one of its words, or after them all. `*old` gets that word.
static char *mutate(const char *line, const char *token, guint64 *seed, char **old) {
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    guint count = g_strv_length(words), place = draw(seed, count + count / 3 + 1);
    *old = place < count ? words[place] : NULL;
    if (!*old)
        return g_strjoin(" ", line, token, NULL);
    words[place] = g_strdup(token);
    return g_strjoinv(" ", words);
}

// Each of these gives the digest of what was read; NULL after a refusal or a warning.
static char *read_book(const char *line, const char *neighbour) {
    FILE *file = g_fopen(path, "w");
    assert_non_null(file);
    fprintf(file, "%s\n%s\n%s\n", neighbour, line, neighbour);
    fclose(file);
    warnings = 0;
    g_autoptr(Book) book = book_load(&(BookRequest){path, 10, G_MAXUINT}, NULL);
    return book && !warnings ? book_digest(book, G_MAXUINT) : NULL;
}

static char *read_suite(const char *line) {
    g_autoptr(TextFile) file = text_file_of_bytes(line, strlen(line), "suite", NULL);
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Suite) suite = suite_inspect(file, findings, NULL);
    return findings->errors.count || findings->warnings.count ? NULL : g_strdup(suite->digest);
}

typedef enum { FEN, EPD, FEN_MOVES, FEN_SAN, STARTPOS, COORDINATES, SAN, FORMS } Form;

static char *opening_line(const Game *game, Form form) {
    const Position *start = game_position_at(game, 0);
    GString *line = g_string_new(form < STARTPOS ? fen_format(start).text : "");
    if (form == EPD)
        g_string_printf(line, "%s hmvc 3 ; fmvn 9 ;", fen_format_short(start).text);
    g_string_append(line, form == STARTPOS ? "startpos moves" : form == FEN_MOVES ? " moves" : "");
    g_autofree char *movetext = game_movetext(game);
    if (form == FEN_SAN || form == SAN)
        g_string_append_printf(line, " %s", movetext);
    else if (form > EPD)
        for (guint ply = 0; ply < game_plies(game); ply++)
            g_string_append_printf(line, " %s", move_coordinates(game_move_at(game, ply)).text);
    return g_strstrip(g_string_free(line, FALSE));
}

static bool is_number(const char *word) {
    return !word[strspn(word, "0123456789.")];
}

static bool are_one_move(const Game *game, const char *first, const char *second) {
    for (guint ply = 0; ply < game_plies(game); ply++) {
        Move moves[2];
        if (move_parse(game_position_at(game, ply), first, &moves[0]) == MOVE_PARSED &&
            move_parse(game_position_at(game, ply), second, &moves[1]) == MOVE_PARSED &&
            moves[0] == moves[1])
            return true;
    }
    return false;
}

static bool means_nothing(const Game *game, Form form, const char *old, const char *token) {
    bool is_move = move_parse(game_position(game), token, &(Move){0}) == MOVE_PARSED;
    if (form == EPD && !old)
        return !is_move && !g_str_equal(token, "moves"); // a remark after the last ';'
    if (form == FEN && !old)
        return g_str_equal(token, "moves");
    if (form == FEN_SAN && g_str_equal(token, "moves") && g_strcmp0(old, "0") == 0)
        return true; // the counters fall back on what they were
    if (form > EPD && (!old || is_number(old) || g_str_equal(old, "moves")) && is_number(token))
        return true; // a move number
    // An en passant square counts only if a pawn can take there.
    return old && (g_str_equal(old, token) || are_one_move(game, old, token) ||
                   (g_str_equal(old, "-") && strlen(token) == 2 && strchr("36", token[1])));
}

TEST(in_an_opening) {
    static const char *const strays[] = {"junk", "e9",   "Ke9",   "7",     "12.", "1000000", "w",
                                         "b",    "KQkq", "Qh5x5", "moves", "O-O", "é",       "8/8"};
    Position initial = position_initial();
    guint compared = 0;
    for (guint64 trial = 0; trial < TRIALS; trial++) {
        guint64 seed = trial;
        Form form = draw(&seed, FORMS);
        g_autoptr(Game) lead_in = random_game(&initial, form < STARTPOS ? trial % 9 : 0, seed);
        g_autoptr(Game) game =
            random_game(game_position(lead_in), form > EPD ? 2 + trial % 5 : 0, seed + 1);
        const Position *at = game_position_at(game, draw(&seed, game_plies(game) + 1));
        Move move = moves_pick(at, seed);
        MoveText written = trial % 2 ? move_san(at, move) : move_coordinates(move);
        const char *token = draw(&seed, 2) ? written.text : PICK(&seed, strays);

        g_autofree char *line = opening_line(game, form), *old = NULL;
        g_autofree char *changed = mutate(line, token, &seed, &old);
        const char *neighbour = draw(&seed, 2) ? line : "";
        g_autofree char *before = read_book(line, neighbour);
        g_autofree char *after = read_book(changed, neighbour);
        assert_non_null(before);
        if (g_strcmp0(before, after) == 0 && !means_nothing(game, form, old, token))
            fail_msg("'%s' reads as '%s'", changed, line);
        compared += after != NULL;
    }
    assert_true(compared > TRIALS / 20);
}

static char *table_token(const Position *position, guint64 *seed) {
    static const char *const points[] = {"=8",  "=0",   "=1000001", "=-3", "=2.5", "=1,000",
                                         "=7x", "=ten", "=",        ":7",  "",     "=99999999999"};
    static const char *const strays[] = {"junk", "e9=4", "7", "=7", "2.5", "-1", "1000001"};
    if (draw(seed, 4) == 0)
        return g_strdup(PICK(seed, strays));
    MoveText move = move_san(position, moves_pick(position, *seed));
    return g_strconcat(move.text, PICK(seed, points), NULL);
}

static char *table_line(const Position *position, char *const *lists, bool is_c0) {
    const char *format = is_c0 ? "%s c0 \"%s\";%.0s\n" : "%s c8 \"%s\"; c9 \"%s\";\n";
    return g_strdup_printf(format, fen_format(position).text, lists[0], lists[1]);
}

TEST(in_a_point_table) {
    Position initial = position_initial();
    guint compared = 0;
    for (guint64 trial = 0; trial < TRIALS; trial++) {
        guint64 seed = trial;
        g_autoptr(Game) game = random_game(&initial, trial % 3, seed);
        const Position *position = game_position(game);
        MoveList legal;
        moves_generate(position, &legal);
        MoveText moves[3];
        for (guint i = 0, first = draw(&seed, (size_t)legal.count - 2); i < 3; i++)
            moves[i] = move_san(position, legal.moves[first + i]);
        bool is_c0 = trial % 2;
        g_autofree char *points = is_c0 ? g_strdup_printf("%s=10, %s=5, %s=3", moves[0].text,
                                                          moves[1].text, moves[2].text)
                                        : g_strdup("10 5 3");
        g_autofree char *names = g_strjoin(" ", moves[0].text, moves[1].text, moves[2].text, NULL);
        char *lists[] = {points, names};
        g_autofree char *line = table_line(position, lists, is_c0), *old = NULL;
        g_autofree char *token = table_token(position, &seed);
        guint list = is_c0 ? 0 : draw(&seed, 2);
        g_autofree char *mutated = mutate(lists[list], token, &seed, &old);
        lists[list] = mutated;
        g_autofree char *changed = table_line(position, lists, is_c0);
        g_autofree char *before = read_suite(line), *after = read_suite(changed);
        assert_non_null(before);
        bool is_respelt =
            old && list == 1 && g_str_has_prefix(token, old) && strlen(token) <= strlen(old) + 1;
        if (g_strcmp0(before, after) == 0 && !is_respelt)
            fail_msg("'%s' reads as '%s'", changed, line);
        // Only words that introduce a table may take an entry's place unnoticed.
        if (after && is_c0 && !g_str_has_suffix(token, "=8") && !g_str_has_suffix(token, "=0") &&
            !g_str_has_prefix(mutated, token))
            fail_msg("'%s' is taken for a table", changed);
        compared += after != NULL;
    }
    assert_true(compared > TRIALS / 50);
}

int main(void) {
    g_log_set_handler(G_LOG_DOMAIN, G_LOG_LEVEL_MASK, count_warning, NULL);
    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_an_opening),
        cmocka_unit_test(in_a_point_table),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    g_unlink(path);
    g_free(path);
    return failed;
}

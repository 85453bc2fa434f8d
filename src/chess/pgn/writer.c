#include "chess/pgn/writer.h"

#include "base/text.h"
#include "chess/fen.h"
#include "chess/notation.h"

#include <string.h>

enum { LINE_WIDTH = 79, TAG_CHARACTERS = 240 };

typedef struct {
    GString *text;
    size_t line_start;
} Movetext;

static void add_tag(GString *text, const char *name, const char *value) {
    g_autofree char *line = text_excerpt(value, TAG_CHARACTERS);
    g_autofree char *quoted = text_quoted(line);
    g_string_append_printf(text, "[%s %s]\n", name, quoted);
}

static void add_count(GString *text, const char *side, const char *name, gint64 count) {
    if (count)
        g_string_append_printf(text, "[%s%s \"%" G_GINT64_FORMAT "\"]\n", side, name, count);
}

static void add_refused_tries(GString *text, const char *side, const Effort *totals) {
    add_count(text, side, "IllegalTries", totals->illegal_tries);
    add_count(text, side, "CutOffTries", totals->cut_off);
    add_count(text, side, "FilteredTries", totals->filtered);
}

static void add_tags(GString *text, const PlayedGame *played, const PgnTags *tags) {
    const char *const roster[][2] = {{"Event", tags->event},
                                     {"Site", NULL},
                                     {"Date", tags->date ? tags->date : "????.??.??"},
                                     {"Round", tags->round},
                                     {"White", tags->white},
                                     {"Black", tags->black}};
    for (size_t i = 0; i < G_N_ELEMENTS(roster); i++)
        add_tag(text, roster[i][0], roster[i][1] ? roster[i][1] : "?");
    add_tag(text, "Result", result_text(played->result));
    Position initial = position_initial();
    FenText start = fen_format(game_position_at(played->game, 0));
    if (!g_str_equal(start.text, fen_format(&initial).text)) {
        add_tag(text, "SetUp", "1");
        add_tag(text, "FEN", start.text);
    }
    // PGN has no tag for time odds; these two are those of Cute Chess and Fastchess.
    bool has_odds = g_strcmp0(tags->clocks[WHITE], tags->clocks[BLACK]) != 0;
    if (tags->clocks[WHITE])
        add_tag(text, has_odds ? "WhiteTimeControl" : "TimeControl", tags->clocks[WHITE]);
    if (tags->clocks[BLACK] && has_odds)
        add_tag(text, "BlackTimeControl", tags->clocks[BLACK]);
    if (tags->opening_pair)
        add_tag(text, "OpeningPair", tags->opening_pair);
    if (tags->seed)
        add_tag(text, "Seed", tags->seed);
    g_string_append_printf(text, "[PlyCount \"%u\"]\n", game_plies(played->game));
    add_count(text, "", "BookPlies", played->opening_plies);
    add_refused_tries(text, "White", &played->sides[WHITE]);
    add_refused_tries(text, "Black", &played->sides[BLACK]);
    if (played->ending || !played->result)
        add_tag(text, "Termination", ending_termination(played->ending));
    if (played->ending)
        add_tag(text, "Ending", ending_name(played->ending));
}

static void add_word(Movetext *movetext, const char *word) {
    size_t used = movetext->text->len - movetext->line_start;
    bool fits = used + 1 + strlen(word) <= LINE_WIDTH;
    if (used > 0)
        g_string_append_c(movetext->text, fits ? ' ' : '\n');
    if (used > 0 && !fits)
        movetext->line_start = movetext->text->len;
    g_string_append(movetext->text, word);
}

// Takes over `words`. A comment stays on one line, so that no word of it can start a line and be
// taken for an escape or a tag.
static void add_comment(Movetext *movetext, char *words) {
    g_autofree char *comment = g_strconcat("{", g_strdelimit(words, "{}[]", ' '), "}", NULL);
    add_word(movetext, comment);
    g_free(words);
}

char *pgn_move_comment(const MoveNote *note) {
    GString *text = g_string_new(NULL);
    int size = ABS(note->score);
    char sign = note->score < 0 ? '-' : '+';
    if (note->has_score && score_is_mate(note->score))
        g_string_printf(text, "%cM%d/%d ", sign, ABS(score_mate_moves(note->score)), note->depth);
    else if (note->has_score)
        g_string_printf(text, "%c%d.%02d/%d ", sign, size / 100, size % 100, note->depth);
    g_string_append_printf(text, "%" G_GINT64_FORMAT ".%03ds", note->time_ms / 1000,
                           (int)(note->time_ms % 1000));
    return g_string_free(text, FALSE);
}

char *pgn_format(const PlayedGame *played, const PgnTags *tags, bool with_comments) {
    GString *text = g_string_new(NULL);
    add_tags(text, played, tags);
    Movetext movetext = {text, g_string_append_c(text, '\n')->len};
    bool needs_number = true;
    for (guint ply = 0; ply < game_plies(played->game); ply++) {
        const Position *position = game_position_at(played->game, ply);
        const MoveNote *note = played_note(played, ply);
        MoveText san = move_san(position, game_move_at(played->game, ply));
        g_autofree char *numbered = g_strdup_printf(
            "%d%s %s", position->fullmove, position->turn == WHITE ? "." : "...", san.text);
        add_word(&movetext, needs_number || position->turn == WHITE ? numbered : san.text);
        needs_number = with_comments && (note->has_score || note->time_ms > 0);
        if (needs_number)
            add_comment(&movetext, pgn_move_comment(note));
    }
    if (with_comments && played->ending)
        add_comment(&movetext, played_describe(played));
    add_word(&movetext, result_text(played->result));
    return g_string_free(g_string_append(text, "\n\n"), FALSE);
}

const char *pgn_gap_after(const char *path) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    size_t size = file ? g_mapped_file_get_length(file) : 0;
    return size < 2 || memcmp(g_mapped_file_get_contents(file) + size - 2, "\n\n", 2) == 0 ? ""
                                                                                           : "\n\n";
}

char *pgn_today(void) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    return g_date_time_format(now, "%Y.%m.%d");
}

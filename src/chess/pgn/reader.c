#include "chess/pgn/reader.h"

#include "base/pattern.h"
#include "base/text.h"
#include "chess/fen.h"
#include "chess/notation.h"
#include "chess/pgn/lexer.h"

#include <string.h>

enum { SAMPLE_LINES = 200 };

// What the last token of the main line was.
typedef enum { AFTER_OTHER, AFTER_NUMBER, AFTER_DASH, AFTER_ZEROS } After;

// How far the current game has been read.
typedef struct {
    size_t tag_bytes;
    bool has_spaced_tags; // an empty line stands between two of them
    bool has_movetext;
    guint numbers; // of moves
    bool is_at_move_zero;
    bool has_illegal_move; // and no fault before it
    bool has_a_move_a_line;
    After after;
    guint null_move_line; // or 0
    bool has_lost_moves;  // some follow the null move or a fault
    guint64 depth;        // of variations
    guint variation_line;
} Progress;

struct PgnReader {
    TextFile *file; // the lexer's
    PgnLexer *lexer;
    Position start;
    PgnUse use;
    bool has_results; // so a game without tags or move numbers may take several lines
    bool is_list;     // the last game had no tags
    Token token;
    bool token_is_unread; // it ended the last game and begins the next

    PgnGame current;
    Progress progress;
    GError *fault;      // the game's first
    bool is_past_limit; // no real game is, so the rest is not searched for another
};

typedef enum { GOES_ON, ENDS_HERE, ENDED_BEFORE } Boundary;

static GHashTable *tags_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

const char *pgn_tag(GHashTable *tags, const char *name, const char *fallback) {
    const char *value = tags ? g_hash_table_lookup(tags, name) : NULL;
    return value ? value : fallback;
}

static bool has_results(const TextFile *file) {
    static Pattern result = {"(?:\\*|1-0|0-1|1/2)$"};
    g_auto(GStrv) lines = text_file_peek(file, SAMPLE_LINES);
    g_autofree char *sample = g_strjoinv("\n", lines);
    return pattern_occurs(&result, sample);
}

PgnReader *pgn_reader_new(TextFile *file, PgnUse use) {
    if (!file)
        return NULL;
    PgnReader *reader = g_new0(PgnReader, 1);
    reader->file = file;
    reader->use = use;
    reader->has_results = has_results(file);
    reader->lexer = pgn_lexer_new(file);
    reader->start = position_initial();
    reader->current.tags = tags_new();
    return reader;
}

void pgn_reader_free(PgnReader *reader) {
    if (!reader)
        return;
    pgn_lexer_free(reader->lexer);
    game_free(reader->current.game);
    g_hash_table_unref(reader->current.tags);
    g_clear_error(&reader->fault);
    g_free(reader);
}

static void spoil(PgnReader *reader, guint line, const char *cause) {
    if (reader->fault)
        return;
    error_set(&reader->fault, ERROR_INPUT, "%s", cause);
    if (*reader->file->name)
        g_prefix_error(&reader->fault, "%s:%u: ", reader->file->name, line);
}

static void give_up(PgnReader *reader, guint line, const char *cause) {
    g_clear_error(&reader->fault);
    spoil(reader, line, cause);
    reader->is_past_limit = true;
}

static bool has_begun(const PgnReader *reader) {
    return reader->progress.has_movetext || reader->progress.tag_bytes;
}

static bool is_standard_chess(const char *variant) {
    static Pattern names = {"^ *(?:standard|normal|classical|from ?position|\\?)?(?: ?chess)? *$"};
    return !*variant || pattern_occurs(&names, variant);
}

static void set_up(PgnReader *reader, const Token *tag) {
    Position start;
    unsigned repairs;
    g_autoptr(GError) error = NULL;
    if (tag->is_malformed) {
        spoil(reader, tag->line, "the FEN tag lacks a quote or its closing bracket");
    } else if (fen_parse_noting(tag->value, &start, &repairs, &error)) {
        fen_warn_of_repairs(reader->file, tag->line, repairs);
        game_free(reader->current.game);
        reader->current.game = game_new(&start);
    } else if (*tag->value) {
        spoil(reader, tag->line, error->message);
    }
}

// A game may lack moves and result, and then only the tags tell where the next begins.
static bool starts_next_game(const PgnReader *reader, const Token *tag, const char *name) {
    const Progress *progress = &reader->progress;
    const char *earlier = pgn_tag(reader->current.tags, name, NULL);
    bool has_gap = tag->follows_gap || progress->has_spaced_tags;
    bool is_first_gap =
        g_hash_table_size(reader->current.tags) && tag->follows_gap && !progress->has_spaced_tags;
    if (progress->has_movetext)
        return true;
    if (g_str_equal(name, "event"))
        return earlier || is_first_gap;
    return earlier && (has_gap || (g_str_equal(name, "fen") && !g_str_equal(earlier, tag->value)));
}

static Boundary take_tag(PgnReader *reader, const Token *tag) {
    Progress *progress = &reader->progress;
    g_autofree char *name = g_ascii_strdown(tag->text, -1);
    if (starts_next_game(reader, tag, name))
        return ENDED_BEFORE;
    progress->has_spaced_tags |= progress->tag_bytes && tag->follows_gap;
    progress->tag_bytes += 1 + strlen(name) + strlen(tag->value);
    if (progress->tag_bytes > PGN_MAX_TAG_BYTES) {
        give_up(reader, tag->line, "the game has more than 1 MiB of tags");
        return GOES_ON;
    }
    if (g_str_equal(name, "variant") && !is_standard_chess(tag->value)) {
        g_autofree char *shown = text_excerpt(tag->value, 40);
        g_autofree char *cause = g_strdup_printf("only standard chess is supported, not %s", shown);
        spoil(reader, tag->line, cause);
    }
    if (g_str_equal(name, "fen"))
        set_up(reader, tag);
    if (!tag->is_malformed)
        g_hash_table_insert(reader->current.tags, g_steal_pointer(&name),
                            g_utf8_make_valid(tag->value, -1));
    return GOES_ON;
}

static Color turn(const PgnReader *reader) {
    return game_position(reader->current.game)->turn;
}

static void take_null_move(PgnReader *reader, guint line) {
    if (reader->use == PGN_FOR_LAST_POSITION)
        spoil(reader, line, "a null move cannot be played; end the moves before it");
    if (!reader->progress.null_move_line)
        reader->progress.null_move_line = line;
}

static Boundary take_number(PgnReader *reader, const Token *token, After after) {
    Progress *progress = &reader->progress;
    const char *dots = token->text + strspn(token->text, "0123456789");
    bool is_for_white = g_str_equal(dots, ".");
    bool is_first = g_str_equal(token->text, "0.") ||
                    (g_str_equal(token->text, "1.") && !progress->is_at_move_zero);
    progress->is_at_move_zero = *token->text == '0';
    if (is_first && progress->has_movetext) {
        bool starts_again = turn(reader) == WHITE && game_plies(reader->current.game) > 1;
        // A list of openings has neither tags nor results.
        if (!progress->tag_bytes && (token->starts_line || starts_again))
            return ENDED_BEFORE;
        if (starts_again)
            spoil(reader, token->line, "the moves start again at 1; put a result such as * first");
    }
    if (after == AFTER_DASH && is_for_white && turn(reader) == BLACK)
        take_null_move(reader, token->line);
    progress->has_movetext |= *dots != '\0';
    progress->numbers += progress->has_movetext;
    progress->after = AFTER_NUMBER;
    return GOES_ON;
}

static bool is_annotation(const char *word) {
    static const char *const words[] = {"N", "TN", "D", "RR", "e.p.", "e.p", "ep", NULL};
    return !word[strspn(word, "+-=/!?#~.<>&:|'")] || g_strv_contains(words, word);
}

static bool is_legal(const Position *position, const char *word) {
    return move_parse(position, word, &(Move){0}) == MOVE_PARSED;
}

// In a list without tags, whether this word starts the next opening, or a heading.
static bool starts_next_line(PgnReader *reader, const Token *token, After after) {
    Progress *progress = &reader->progress;
    const Game *game = reader->current.game;
    if (!token->starts_line || !progress->has_movetext || progress->tag_bytes ||
        after == AFTER_NUMBER || move_is_null(token->text))
        return false;
    if (!strpbrk(token->text, "12345678") && !g_ascii_isdigit(*token->text) &&
        move_parse(game_position(game), token->text, &(Move){0}) == MOVE_INVALID)
        return true;
    if (reader->use == PGN_FOR_LAST_POSITION)
        return false;
    // A game that has numbered each of White's moves would number this one too.
    if (progress->numbers)
        return game_plies(game) == 2 * progress->numbers && !reader->has_results &&
               is_legal(&reader->start, token->text);
    progress->has_a_move_a_line |=
        game_plies(game) == 1 && is_legal(game_position(game), token->text);
    bool is_wrapped = reader->has_results && token->follows_full_line;
    return token->follows_gap || !(progress->has_a_move_a_line || is_wrapped);
}

bool pgn_text_has_moves(const char *text) {
    static Pattern move = {"(?-i)(?<![A-Za-z])[KQRBNP]?[a-h]?[1-8]?[-x]?[a-h][1-8](?!\\d)"};
    return pattern_occurs(&move, text);
}

// A title or remark between games. One with moves in it may be an opening that is mistyped.
static Boundary take_prose(PgnReader *reader, const Token *token) {
    g_autofree char *line = g_strconcat(token->text, pgn_lexer_skip_line(reader->lexer), NULL);
    if (!pgn_text_has_moves(line) && !fen_occurs(line))
        return GOES_ON;
    g_autofree char *shown = text_excerpt(token->text, 40);
    g_autofree char *cause = g_strdup_printf("'%s' is not a move", shown);
    if (!reader->is_list) {
        text_file_warn(reader->file, token->line, "%s, so the line is passed over", cause);
        return GOES_ON;
    }
    spoil(reader, token->line, cause);
    return ENDS_HERE;
}

static bool is_double_forfeit(const PgnReader *reader) {
    static Pattern zeros = {"^0\\W+0$"};
    return pattern_occurs(&zeros, pgn_tag(reader->current.tags, "result", ""));
}

static void refuse_move(PgnReader *reader, const Token *token, const char *word,
                        const char *cause) {
    MoveParse parse = move_parse(game_position(reader->current.game), word, &(Move){0});
    reader->progress.has_illegal_move =
        parse != MOVE_INVALID ||
        g_ascii_strcasecmp(pgn_tag(reader->current.tags, "termination", ""), "illegal move") == 0;
    spoil(reader, token->line,
          token->follows_inner_brace ? "a comment ends at its first }; remove the braces inside it"
                                     : cause);
}

static Boundary take_move(PgnReader *reader, const Token *token, After after) {
    Progress *progress = &reader->progress;
    Game *game = reader->current.game;
    bool may_be_result = g_str_equal(token->text, "0-0") && after != AFTER_NUMBER;
    // Nothing can move to a square on which its own piece stands, so that is where a move starts.
    bool is_origin = strlen(token->text) <= 3 && !is_legal(game_position(game), token->text);
    const char *word = is_origin ? pgn_lexer_join_target(reader->lexer) : token->text;
    Move move;
    g_autoptr(GError) error = NULL;
    if (reader->fault || progress->null_move_line) {
        progress->has_lost_moves = true;
    } else if (game_plies(game) == PGN_MAX_PLIES) {
        give_up(reader, token->line, "the game is longer than 10,000 moves");
    } else if (move_read(game_position(game), word, &move, &error)) {
        game_push(game, move);
        progress->after = may_be_result ? AFTER_ZEROS : AFTER_OTHER;
    } else if (may_be_result && progress->tag_bytes &&
               (is_double_forfeit(reader) ||
                (!game_plies(game) && reader->use != PGN_FOR_LAST_POSITION))) {
        return ENDS_HERE;
    } else {
        refuse_move(reader, token, word, error->message);
    }
    return GOES_ON;
}

static Boundary take_word(PgnReader *reader, const Token *token, After after) {
    Progress *progress = &reader->progress;
    const char *word = token->text;
    // A word processor makes one dash of the null move's two; the move numbers tell it from others.
    bool is_dash = g_str_equal(word, "-") && progress->has_movetext;
    bool is_null = (move_is_null(word) && has_begun(reader)) ||
                   (is_dash && after == AFTER_NUMBER && turn(reader) == WHITE);
    // After any move but a mate, # starts a remark, as in a list of openings.
    if (*word == '#' && game_ending(reader->current.game) != ENDING_CHECKMATE &&
        !progress->tag_bytes) {
        pgn_lexer_skip_line(reader->lexer);
        return GOES_ON;
    }
    // A forfeit's result, such as +/-, would otherwise pass for an evaluation.
    if (!progress->has_movetext && is_annotation(word) &&
        g_str_equal(word, pgn_tag(reader->current.tags, "result", "")))
        return ENDS_HERE;
    if (!is_null && is_annotation(word)) {
        progress->after = is_dash ? AFTER_DASH : after;
        return GOES_ON;
    }
    if (starts_next_line(reader, token, after))
        return ENDED_BEFORE;
    if (!has_begun(reader) && move_parse(&reader->start, word, &(Move){0}) == MOVE_INVALID)
        return take_prose(reader, token);
    progress->has_movetext = true;
    if (!is_null)
        return take_move(reader, token, after);
    take_null_move(reader, token->line);
    return GOES_ON;
}

static Boundary take_in_main_line(PgnReader *reader, const Token *token) {
    After after = reader->progress.after;
    reader->progress.after = AFTER_OTHER;
    if (token->kind == TOKEN_NUMBER)
        return take_number(reader, token, after);
    if (token->kind == TOKEN_WORD)
        return take_word(reader, token, after);
    result_parse(token->text, &reader->current.result);
    return has_begun(reader) ? ENDS_HERE : GOES_ON;
}

static Boundary take(PgnReader *reader, const Token *token) {
    Progress *progress = &reader->progress;
    switch (token->kind) {
    case TOKEN_END:
        return ENDED_BEFORE;
    case TOKEN_ENDLESS_COMMENT:
        spoil(reader, token->line, "this comment is never closed; add its }");
        return ENDS_HERE;
    case TOKEN_TAG:
        return take_tag(reader, token);
    case TOKEN_OPEN:
        if (progress->depth++ == 0)
            progress->variation_line = token->line;
        return GOES_ON;
    case TOKEN_CLOSE:
        if (progress->depth > 0)
            progress->depth--;
        else if (progress->has_movetext && progress->after != AFTER_NUMBER) // as in "2) Nf3"
            spoil(reader, token->line, "this ) closes no variation");
        return GOES_ON;
    default:
        return progress->depth ? GOES_ON : take_in_main_line(reader, token);
    }
}

static void begin_game(PgnReader *reader) {
    game_free(reader->current.game);
    g_hash_table_unref(reader->current.tags);
    reader->current = (PgnGame){game_new(&reader->start), tags_new()};
    reader->progress = (Progress){0};
}

static PgnStatus end_game(PgnReader *reader, GError **error) {
    const Progress *progress = &reader->progress;
    PgnGame *current = &reader->current;
    reader->is_list = !progress->tag_bytes;
    if (current->result == RESULT_NONE)
        result_parse(pgn_tag(current->tags, "result", "*"), &current->result);
    current->is_forfeit =
        reader->use == PGN_FOR_RESULT && progress->has_illegal_move && !progress->has_lost_moves &&
        !reader->is_past_limit &&
        (!current->result || current->result == result_win_for(color_other(turn(reader))));
    if (current->is_forfeit)
        g_clear_error(&reader->fault);
    if (progress->depth)
        spoil(reader, progress->variation_line, "this variation is never closed; add its )");
    if (reader->fault) {
        g_propagate_error(error, g_steal_pointer(&reader->fault));
        return reader->is_past_limit ? PGN_FAILED : PGN_BAD_GAME;
    }
    if (!has_begun(reader))
        return PGN_END;
    if (progress->after == AFTER_ZEROS && is_double_forfeit(reader))
        game_pop(current->game);
    if (progress->has_lost_moves)
        text_file_warn(reader->file, progress->null_move_line,
                       "the game is read only up to this null move");
    return PGN_GAME;
}

static PgnStatus read_game(PgnReader *reader, GError **error) {
    for (Boundary boundary = GOES_ON; boundary == GOES_ON && !reader->is_past_limit;) {
        if (!reader->token_is_unread && !pgn_lexer_next(reader->lexer, &reader->token, error))
            return PGN_FAILED;
        if (!has_begun(reader)) {
            reader->current.line = reader->token.line;
            reader->current.result = RESULT_NONE;
        }
        PgnGame *current = &reader->current;
        if (reader->token.follows_book && game_plies(current->game) == current->book_plies + 1)
            current->book_plies++;
        boundary = take(reader, &reader->token);
        reader->token_is_unread = boundary == ENDED_BEFORE;
    }
    return end_game(reader, error);
}

PgnStatus pgn_reader_next(PgnReader *reader, const PgnGame **game, GError **error) {
    begin_game(reader);
    PgnStatus status = read_game(reader, error);
    if (status == PGN_GAME)
        *game = &reader->current;
    return status;
}

static PgnReader *reader_of_text(const char *text, const char *name, const Position *start,
                                 GError **error) {
    PgnReader *reader =
        pgn_reader_new(text_file_of_bytes(text, strlen(text), name, error), PGN_FOR_LAST_POSITION);
    if (reader) {
        reader->start = *start;
        begin_game(reader);
    }
    return reader;
}

Game *pgn_parse(const char *text, const char *name, const Position *start, GHashTable **tags,
                GError **error) {
    g_autoptr(PgnReader) reader = reader_of_text(text, name, start, error);
    PgnStatus status = reader ? read_game(reader, error) : PGN_FAILED;
    if (status == PGN_END)
        return refuse_null(error, ERROR_INPUT, "there are no moves; write them like e4 e5");
    if (status != PGN_GAME)
        return NULL;
    if (tags)
        *tags = g_hash_table_ref(reader->current.tags);
    return game_copy(reader->current.game);
}

bool pgn_play_moves(Game *game, const char *text, GError **error) {
    g_autoptr(PgnReader) reader = reader_of_text(text, "", game_position(game), error);
    if (!reader)
        return false;
    // As after tags, no word is passed over as prose, and no line is taken for another game.
    reader->progress = (Progress){.tag_bytes = 1};
    Token *next = &reader->token;
    if (read_game(reader, error) != PGN_GAME ||
        (!reader->token_is_unread && !pgn_lexer_next(reader->lexer, next, error)))
        return false;
    if (next->kind != TOKEN_END)
        return refuse(error, ERROR_INPUT, "more follows the end of the game; give only one");
    if (!position_equal(game_position_at(reader->current.game, 0), game_position(game)))
        return refuse(error, ERROR_INPUT, "the moves have their own FEN tag");
    for (guint ply = 0; ply < game_plies(reader->current.game); ply++)
        game_push(game, game_move_at(reader->current.game, ply));
    return true;
}

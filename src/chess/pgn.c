#include "chess/pgn.h"

#include "base/text.h"
#include "chess/fen.h"
#include "chess/notation.h"
#include "chess/pgn_lexer.h"

#include <string.h>

struct PgnReader {
    const char *name; // the file's own
    PgnLexer *lexer;
    Position start;
    Token token;
    bool token_is_unread; // it ended the last game and begins the next

    PgnGame current;
    GError *fault;      // the game's first
    bool is_past_limit; // no real game is, so the rest is not searched for another
    size_t tag_bytes;
    bool has_movetext;
    guint64 depth; // of variations
    guint variation_line;
};

static GHashTable *tags_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

const char *pgn_tag(GHashTable *tags, const char *name, const char *fallback) {
    const char *value = tags ? g_hash_table_lookup(tags, name) : NULL;
    return value ? value : fallback;
}

PgnReader *pgn_reader_new(TextFile *file) {
    PgnReader *reader = g_new0(PgnReader, 1);
    reader->name = file->name;
    reader->lexer = pgn_lexer_new(file);
    reader->start = position_initial();
    reader->current.tags = tags_new();
    return reader;
}

PgnReader *pgn_reader_open(const char *path, GError **error) {
    TextFile *file = text_file_open(path, error);
    return file ? pgn_reader_new(file) : NULL;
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
    if (!reader->fault)
        error_set(&reader->fault, ERROR_INPUT, "%s:%u: %s", reader->name, line, cause);
}

static void give_up(PgnReader *reader, guint line, const char *cause) {
    g_clear_error(&reader->fault);
    spoil(reader, line, cause);
    reader->is_past_limit = true;
}

static bool is_standard_chess(const char *variant) {
    static const char *const names[] = {"", "standard", "chess", "normal", "from position", NULL};
    g_autofree char *lower = g_ascii_strdown(variant, -1);
    return g_strv_contains(names, lower);
}

static void set_up(PgnReader *reader, const Token *tag) {
    Position start;
    g_autoptr(GError) error = NULL;
    if (!tag->value) {
        spoil(reader, tag->line, "the FEN tag lacks a quote or its closing bracket");
    } else if (fen_parse(tag->value, &start, &error)) {
        game_free(reader->current.game);
        reader->current.game = game_new(&start);
    } else if (*tag->value) {
        spoil(reader, tag->line, error->message);
    }
}

// False when the tag belongs to the next game.
static bool take_tag(PgnReader *reader, const Token *tag) {
    g_autofree char *name = g_ascii_strdown(tag->text, -1);
    if (*name == '%' || *name == '#')
        return true; // a clock or diagram mark that strayed from its comment
    if (reader->has_movetext ||
        (g_str_equal(name, "event") && pgn_tag(reader->current.tags, name, NULL)))
        return false;
    reader->tag_bytes += 1 + strlen(name) + (tag->value ? strlen(tag->value) : 0);
    if (reader->tag_bytes > PGN_MAX_TAG_BYTES) {
        give_up(reader, tag->line, "the game has more than 1 MiB of tags");
        return true;
    }
    if (g_str_equal(name, "fen"))
        set_up(reader, tag);
    if (tag->value && g_str_equal(name, "variant") && !is_standard_chess(tag->value))
        spoil(reader, tag->line, "only standard chess is supported, not this Variant");
    if (tag->value)
        g_hash_table_insert(reader->current.tags, g_steal_pointer(&name),
                            g_utf8_make_valid(tag->value, -1));
    return true;
}

// The word with figurines as letters, and without the signs outside ASCII, such as ± and …
static char *plain_word(const char *word) {
    g_autofree char *valid = g_utf8_make_valid(word, -1);
    GString *plain = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar sign = g_utf8_get_char(at);
        if (sign >= 0x2654 && sign <= 0x265f)
            g_string_append_c(plain, "KQRBNP"[(sign - 0x2654) % 6]);
        else if (sign < 0x80 || sign == 0xfffd || g_unichar_isalpha(sign))
            g_string_append_unichar(plain, sign);
    }
    return g_string_free(plain, FALSE);
}

static bool is_annotation(const char *word) {
    static const char *const words[] = {"N", "TN", "D", "RR", "e.p.", "ep", NULL};
    bool is_null_move = g_str_equal(word, "--");
    return g_strv_contains(words, word) || (!word[strspn(word, "+-=/!?#~.<>&")] && !is_null_move);
}

static void take_move(PgnReader *reader, const Token *token) {
    Game *game = reader->current.game;
    g_autofree char *word = plain_word(token->text);
    Move move;
    g_autoptr(GError) error = NULL;
    if (is_annotation(word))
        return;
    if (!reader->has_movetext && !reader->tag_bytes &&
        move_parse(game_position(game), word, &move) == MOVE_INVALID) {
        pgn_lexer_skip_line(reader->lexer);
        return;
    }
    reader->has_movetext = true;
    if (reader->fault)
        return;
    if (game_plies(game) == PGN_MAX_PLIES)
        give_up(reader, token->line, "the game is longer than 10,000 moves");
    else if (move_read(game_position(game), word, &move, &error))
        game_push(game, move);
    else
        spoil(reader, token->line, error->message);
}

typedef enum { GOES_ON, ENDS_HERE, ENDED_BEFORE } Boundary;

static Boundary take_word(PgnReader *reader, const Token *token) {
    bool has_begun = reader->has_movetext || reader->tag_bytes;
    if (result_parse(token->text, &reader->current.result))
        return has_begun ? ENDS_HERE : GOES_ON;
    if (!g_ascii_isdigit(*token->text) || token->text[strspn(token->text, "0123456789. ")]) {
        take_move(reader, token);
        return GOES_ON;
    }
    // A list of openings has a game on each line, with neither tags nor results.
    bool starts_again = token->starts_line && g_str_equal(token->text, "1.") && has_begun;
    if (starts_again && !reader->tag_bytes)
        return ENDED_BEFORE;
    reader->has_movetext |= strchr(token->text, '.') != NULL;
    return GOES_ON;
}

static Boundary take(PgnReader *reader, const Token *token) {
    switch (token->kind) {
    case TOKEN_END:
        return ENDED_BEFORE;
    case TOKEN_ENDLESS_COMMENT:
        spoil(reader, token->line, "this comment is never closed; add its }");
        return ENDS_HERE;
    case TOKEN_TAG:
        return take_tag(reader, token) ? GOES_ON : ENDED_BEFORE;
    case TOKEN_OPEN:
        if (reader->depth++ == 0)
            reader->variation_line = token->line;
        return GOES_ON;
    case TOKEN_CLOSE:
        if (reader->depth > 0)
            reader->depth--;
        else if (reader->has_movetext)
            spoil(reader, token->line, "this ) closes no variation");
        return GOES_ON;
    default:
        return reader->depth ? GOES_ON : take_word(reader, token);
    }
}

static void begin_game(PgnReader *reader) {
    game_free(reader->current.game);
    g_hash_table_unref(reader->current.tags);
    reader->current = (PgnGame){game_new(&reader->start), tags_new()};
    reader->tag_bytes = reader->depth = 0;
    reader->has_movetext = false;
}

PgnStatus pgn_reader_next(PgnReader *reader, const PgnGame **game, GError **error) {
    PgnGame *current = &reader->current;
    begin_game(reader);
    for (Boundary boundary = GOES_ON; boundary == GOES_ON && !reader->is_past_limit;) {
        if (!reader->token_is_unread && !pgn_lexer_next(reader->lexer, &reader->token, error))
            return PGN_FAILED;
        if (!reader->has_movetext && !reader->tag_bytes) {
            current->line = reader->token.line;
            current->result = RESULT_NONE;
        }
        boundary = take(reader, &reader->token);
        reader->token_is_unread = boundary == ENDED_BEFORE;
    }
    if (reader->depth)
        spoil(reader, reader->variation_line, "this variation is never closed; add its )");
    if (reader->fault) {
        g_propagate_error(error, g_steal_pointer(&reader->fault));
        return reader->is_past_limit ? PGN_FAILED : PGN_BAD_GAME;
    }
    if (!reader->has_movetext && !reader->tag_bytes)
        return PGN_END;
    if (current->result == RESULT_NONE)
        result_parse(pgn_tag(current->tags, "result", "*"), &current->result);
    *game = current;
    return PGN_GAME;
}

Game *pgn_parse(const char *text, const char *name, const Position *start, GHashTable **tags,
                GError **error) {
    TextFile *file = text_file_of_bytes(text, strlen(text), name, error);
    if (!file)
        return NULL;
    g_autoptr(PgnReader) reader = pgn_reader_new(file);
    reader->start = *start;
    const PgnGame *game = NULL;
    PgnStatus status = pgn_reader_next(reader, &game, error);
    if (status == PGN_END)
        return refuse_null(error, ERROR_INPUT, "%s has no moves; write them like e4 e5", name);
    if (status != PGN_GAME)
        return NULL;
    if (tags)
        *tags = g_hash_table_ref(game->tags);
    return game_copy(game->game);
}

#include "chess/pgn/lexer.h"

#include "base/pattern.h"
#include "base/text.h"
#include "chess/typography.h"

#include <string.h>

#define BLANKS " \t\v\f\x1a"
#define DIGITS "0123456789"

enum { FULL_LINE_BYTES = 40, NESTED_COMMENT_BYTES = 512 };

struct PgnLexer {
    TextFile *file;
    GString *text, *value;
    const char *at;
    guint comment_line;   // where the open comment began, or 0
    bool has_inner_brace; // the open comment
    bool line_is_fresh, line_is_plain, follows_gap, follows_full_line, follows_book;
};

PgnLexer *pgn_lexer_new(TextFile *file) {
    PgnLexer *lexer = g_new(PgnLexer, 1);
    *lexer = (PgnLexer){file, g_string_new(""), g_string_new(""), ""};
    return lexer;
}

void pgn_lexer_free(PgnLexer *lexer) {
    text_file_free(lexer->file);
    g_string_free(lexer->text, TRUE);
    g_string_free(lexer->value, TRUE);
    g_free(lexer);
}

const char *pgn_lexer_skip_line(PgnLexer *lexer) {
    const char *rest = lexer->at;
    lexer->at = "";
    return rest;
}

static const char *past_blanks(const char *at) {
    for (at += strspn(at, BLANKS); g_str_has_prefix(at, NO_BREAK_SPACE); at += strspn(at, BLANKS))
        at += strlen(NO_BREAK_SPACE);
    return at;
}

static bool read_line(PgnLexer *lexer, GError **error) {
    GString *line = lexer->file->line;
    lexer->follows_full_line = line->len >= FULL_LINE_BYTES;
    if (!text_file_next_line(lexer->file, error))
        return false;
    g_autofree char *converted = text_from_latin1(line->str);
    if (converted)
        g_string_assign(line, converted);
    lexer->line_is_fresh = true;
    lexer->line_is_plain = g_str_is_ascii(line->str);
    const char *at = lexer->at = past_blanks(line->str);
    lexer->follows_gap |= !*at;
    bool is_comment = *line->str == '%' || *at == '#' || g_str_has_prefix(at, "//") ||
                      g_str_has_prefix(at, MARKDOWN_FENCE);
    if (is_comment && !lexer->comment_line)
        pgn_lexer_skip_line(lexer);
    return true;
}

// Done as late as possible, so that a name in a tag keeps its signs.
static void make_rest_plain(PgnLexer *lexer) {
    g_autofree char *plain = typography_plain(lexer->at);
    lexer->at = g_string_assign(lexer->file->line, plain)->str;
    lexer->line_is_plain = true;
}

// Only a quote before the bracket closes the value: many programs do not escape the others. Gives
// what follows the tag, or NULL.
static const char *read_value(GString *value, const char *at) {
    g_string_truncate(value, 0);
    if (*at != '"')
        return NULL;
    for (at++; *at; at++) {
        if (*at == '"' && *past_blanks(at + 1) == ']')
            return past_blanks(at + 1) + 1;
        at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
        g_string_append_c(value, *at);
    }
    return NULL;
}

// False when the bracket opens a remark, as in [%clk 0:01] or [1. d4 d5], or hides typeset quotes.
static bool read_tag(PgnLexer *lexer, Token *token) {
    const char *at = past_blanks(lexer->at + 1);
    size_t length = strcspn(at, BLANKS "\"[]\xc2\xe2");
    g_string_append_len(g_string_truncate(lexer->text, 0), at, (gssize)length);
    const char *name = lexer->text->str, *operand = past_blanks(at + length);
    const char *end = g_ascii_isalpha(*name) ? read_value(lexer->value, operand) : NULL;
    if (!end) {
        const char *stop = operand + strcspn(operand, "[]");
        bool matters = !g_ascii_strcasecmp(name, "fen") || !g_ascii_strcasecmp(name, "variant");
        bool is_tag = matters || memchr(operand, '"', (size_t)(stop - operand));
        if (!lexer->line_is_plain || !g_ascii_isalpha(*name) || !is_tag)
            return false;
        g_string_append_len(g_string_truncate(lexer->value, 0), operand, stop - operand);
        g_strstrip(g_strdelimit(lexer->value->str, "\"'", ' '));
        token->is_malformed = true;
        end = *operand == '"' || *stop != ']' ? "" : stop + 1;
    }
    token->kind = TOKEN_TAG;
    token->text = name;
    token->value = lexer->value->str;
    lexer->at = end;
    return true;
}

// 0 without a match. `pattern` starts with \G, which ties it to the place that has been reached.
static size_t match_length(const PgnLexer *lexer, Pattern *pattern) {
    Span span = {.end = (gsize)(lexer->at - lexer->file->line->str)};
    return pattern_next(pattern, lexer->file->line, &span) ? span.end - span.start : 0;
}

// Besides the standard's: with blanks, a colon or decimals, with F for a forfeit, and the scores
// that arbiters give when a player is absent or punished.
static size_t result_length(const PgnLexer *lexer) {
    static Pattern result = {"\\G(?:\\*|(?!0 *- *0(?![.,]5|f))(?:(1/2|0[.,]5|[01])f{0,2} *[-:] "
                             "*(?1)f{0,2}|1/2)(?![\\w-]))"};
    const char *at = lexer->at;
    if (*at != '*' && ((*at != '0' && *at != '1') || g_ascii_isdigit(at[1])))
        return 0;
    return match_length(lexer, &result);
}

// Some words go on after a blank or a bracket: "O - O", "e. p.", "e8 = Q" and "e8(Q)".
static size_t word_length(const PgnLexer *lexer) {
    static Pattern longer = {"\\G(?:[O0](?: *- *[O0]){1,2}\\b|e\\. p\\.|"
                             "[a-hx1-8-]*[18] *(?:= *[QRBN]\\b|=?\\([QRBN]\\)))"};
    size_t length = 1 + strcspn(lexer->at + 1, BLANKS "{}()[];$*,\"");
    const char *end = lexer->at + length;
    bool may_go_on = *end == '(' || (*end == ' ' && (end[-1] == '=' || strchr("-=p", end[1])));
    size_t whole = may_go_on ? match_length(lexer, &longer) : 0;
    return MAX(length, whole);
}

const char *pgn_lexer_join_target(PgnLexer *lexer) {
    static Pattern target = {"\\G *[-x:] *[a-h][1-8](?:=?[QRBN])?"};
    for (size_t length = match_length(lexer, &target); length > 0; length--, lexer->at++)
        g_string_append_c(lexer->text, *lexer->at);
    return lexer->text->str;
}

static void read_word(PgnLexer *lexer, Token *token) {
    const char *start = lexer->at;
    size_t digits = strspn(start, DIGITS), length = result_length(lexer);
    if (length) {
        token->kind = TOKEN_RESULT;
    } else if (digits && start[digits] == '.') {
        token->kind = TOKEN_NUMBER;
        length = digits + strspn(start + digits, ". ");
    } else {
        length = word_length(lexer);
        token->kind = digits == length && *start != '0' ? TOKEN_NUMBER : TOKEN_WORD;
    }
    g_string_truncate(lexer->text, 0);
    for (size_t i = 0; i < length; i++)
        if (start[i] != ' ')
            g_string_append_c(lexer->text, start[i]);
    token->text = lexer->text->str;
    lexer->at += length;
}

// Reads from a line that has text left; true when that gave a token.
static bool scan(PgnLexer *lexer, Token *token) {
    static Pattern goes_on = {"\\G; *(?!1\\.)\\d+\\. *(?:\\w{0,4}[a-h][1-8]|O-O)"};
    static Pattern book = {"\\G\\{ *book *[},]"};
    if (*lexer->at == '[' && read_tag(lexer, token))
        return true;
    if (!lexer->line_is_plain) {
        make_rest_plain(lexer);
        return false;
    }
    switch (*lexer->at) {
    case '{':
        lexer->comment_line = lexer->file->line_number;
        lexer->has_inner_brace = false;
        lexer->follows_book |= match_length(lexer, &book) > 0;
        lexer->at++;
        return false;
    case ';':
        if (match_length(lexer, &goes_on))
            text_file_warn(lexer->file, lexer->file->line_number,
                           "the moves after ; are a comment, and are passed over");
        pgn_lexer_skip_line(lexer);
        return false;
    case '$':
        lexer->at += 1 + strspn(lexer->at + 1, DIGITS);
        return false;
    case ',':
    case '"':
        lexer->at++;
        return false;
    case '(':
    case '[':
    case ')':
    case ']':
        token->kind = strchr("([", *lexer->at++) ? TOKEN_OPEN : TOKEN_CLOSE;
        return true;
    default:
        read_word(lexer, token);
        return true;
    }
}

static bool has_spare_brace(const char *text) {
    int depth = 0;
    for (size_t i = 0; text[i] && depth >= 0 && i < NESTED_COMMENT_BYTES; i++)
        depth += (text[i] == '{') - (text[i] == '}');
    return depth < 0;
}

// By the standard the first } ends a comment. People nest them, which a spare } soon after shows.
static void read_comment(PgnLexer *lexer) {
    lexer->line_is_fresh &= lexer->comment_line == lexer->file->line_number;
    lexer->at += strcspn(lexer->at, "{}");
    if (!*lexer->at)
        return;
    if (*lexer->at++ == '{')
        lexer->has_inner_brace = true;
    else if (!lexer->has_inner_brace || !has_spare_brace(lexer->at))
        lexer->comment_line = 0;
}

bool pgn_lexer_next(PgnLexer *lexer, Token *token, GError **error) {
    lexer->follows_gap = lexer->follows_book = false;
    for (;;) {
        lexer->at = past_blanks(lexer->at);
        *token = (Token){TOKEN_END,
                         "",
                         .line = lexer->file->line_number,
                         .starts_line = lexer->line_is_fresh,
                         .follows_gap = lexer->follows_gap,
                         .follows_full_line = lexer->follows_full_line,
                         .follows_inner_brace = lexer->has_inner_brace,
                         .follows_book = lexer->follows_book};
        bool at_end = !*lexer->at && lexer->file->ended;
        if (lexer->comment_line && (at_end || (lexer->comment_line < token->line &&
                                               g_str_has_prefix(lexer->at, "[Event \"")))) {
            *token = (Token){TOKEN_ENDLESS_COMMENT, "", .line = lexer->comment_line};
            lexer->comment_line = 0;
            return true;
        }
        if (at_end)
            return true;
        if (!*lexer->at) {
            if (!read_line(lexer, error))
                return false;
        } else if (lexer->comment_line) {
            read_comment(lexer);
        } else if (scan(lexer, token)) {
            lexer->line_is_fresh = lexer->has_inner_brace = false;
            return true;
        }
    }
}

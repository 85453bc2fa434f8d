#include "chess/pgn_lexer.h"

#include "base/line_reader.h"
#include "base/text.h"

#include <string.h>

#define BLANKS " \t\v\f\x1a"

struct PgnLexer {
    LineReader *lines;
    GString *text, *value;
    const char *at;
    guint comment_line; // where the open comment began, or 0
    bool line_is_fresh;
};

PgnLexer *pgn_lexer_new(TextFile *file) {
    PgnLexer *lexer = g_new(PgnLexer, 1);
    *lexer = (PgnLexer){line_reader_new(file), g_string_new(""), g_string_new(""), ""};
    return lexer;
}

void pgn_lexer_free(PgnLexer *lexer) {
    text_file_free(lexer->lines->file);
    line_reader_free(lexer->lines);
    g_string_free(lexer->text, TRUE);
    g_string_free(lexer->value, TRUE);
    g_free(lexer);
}

void pgn_lexer_skip_line(PgnLexer *lexer) {
    lexer->at = "";
}

static bool read_line(PgnLexer *lexer, GError **error) {
    if (!line_reader_next(lexer->lines, error))
        return false;
    lexer->line_is_fresh = true;
    lexer->at = lexer->lines->text->str;
    if (*lexer->at == '%' && !lexer->comment_line)
        pgn_lexer_skip_line(lexer);
    return true;
}

static const char *past_blanks(const char *at) {
    for (at += strspn(at, BLANKS); g_str_has_prefix(at, NO_BREAK_SPACE); at += strspn(at, BLANKS))
        at += strlen(NO_BREAK_SPACE);
    return at;
}

// Only a quote before the bracket closes the value: many programs do not escape the others.
static void read_tag(PgnLexer *lexer, Token *token) {
    const char *at = past_blanks(lexer->at + 1);
    size_t length = strcspn(at, BLANKS "\"]");
    token->kind = TOKEN_TAG;
    token->text = g_string_append_len(g_string_truncate(lexer->text, 0), at, (gssize)length)->str;
    pgn_lexer_skip_line(lexer);
    at = past_blanks(at + length);
    if (*at != '"')
        return;
    g_string_truncate(lexer->value, 0);
    for (at++; *at; at++) {
        if (*at == '"' && *past_blanks(at + 1) == ']') {
            token->value = lexer->value->str;
            lexer->at = past_blanks(at + 1) + 1;
            return;
        }
        at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
        g_string_append_c(lexer->value, *at);
    }
}

static void read_word(PgnLexer *lexer, Token *token) {
    const char *start = lexer->at, *end = start + strspn(start, "0123456789");
    if (end > start && *end == '.' && !g_str_has_prefix(start, "0.5-"))
        end += strspn(end, ". ");
    else if (*start == '*')
        end++;
    else
        for (end = start + 1; *end && !strchr("{}();$*[", *end) && past_blanks(end) == end;)
            end++;
    while (end[-1] == ' ')
        end--;
    token->kind = TOKEN_WORD;
    token->text = g_string_append_len(g_string_truncate(lexer->text, 0), start, end - start)->str;
    lexer->at = end;
}

// Reads from a line that has text left; true when that gave a token.
static bool scan(PgnLexer *lexer, Token *token) {
    switch (*lexer->at) {
    case '{':
        lexer->comment_line = lexer->lines->number;
        lexer->at++;
        return false;
    case ';':
        pgn_lexer_skip_line(lexer);
        return false;
    case '$':
        lexer->at += 1 + strspn(lexer->at + 1, "0123456789");
        return false;
    case '(':
    case ')':
        token->kind = *lexer->at++ == '(' ? TOKEN_OPEN : TOKEN_CLOSE;
        return true;
    case '[':
        read_tag(lexer, token);
        return true;
    default:
        read_word(lexer, token);
        return true;
    }
}

bool pgn_lexer_next(PgnLexer *lexer, Token *token, GError **error) {
    for (;;) {
        lexer->at = past_blanks(lexer->at);
        *token = (Token){TOKEN_END, "", .line = lexer->lines->number,
                         .starts_line = lexer->line_is_fresh};
        bool at_end = !*lexer->at && lexer->lines->ended;
        if (lexer->comment_line &&
            (at_end || (lexer->line_is_fresh && g_str_has_prefix(lexer->at, "[Event \"")))) {
            *token = (Token){TOKEN_ENDLESS_COMMENT, "", .line = lexer->comment_line};
            lexer->comment_line = 0;
            return true;
        }
        if (at_end)
            return true;
        lexer->line_is_fresh = false;
        if (!*lexer->at) {
            if (!read_line(lexer, error))
                return false;
        } else if (lexer->comment_line) {
            const char *close = strchr(lexer->at, '}');
            lexer->at = close ? close + 1 : "";
            lexer->comment_line = close ? 0 : lexer->comment_line;
        } else if (scan(lexer, token)) {
            return true;
        }
    }
}

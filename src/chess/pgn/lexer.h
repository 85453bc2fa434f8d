// Splits PGN into tags and words in plain signs, dropping comments, escapes and glyphs. For pgn.c.
#pragma once

#include "base/text_file.h"

typedef enum {
    TOKEN_END,
    TOKEN_TAG,    // `text` is the name and `value` the value
    TOKEN_NUMBER, // `text` is a move number with any dots
    TOKEN_RESULT, // `text` has no blanks; "0-0", which may be castling, is a word
    TOKEN_WORD,   // `text` is a move or a stray word
    TOKEN_OPEN,   // of a variation, or of a remark in square brackets
    TOKEN_CLOSE,
    TOKEN_ENDLESS_COMMENT, // a comment that the next game or the file's end cut short
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text, *value; // borrowed until the next token is read
    guint line;
    bool is_malformed; // a tag without its quotes or closing bracket
    bool starts_line;
    bool follows_gap;         // an empty line has come since the last token
    bool follows_full_line;   // the line above is long enough to have been wrapped
    bool follows_inner_brace; // the comment before it held a {, and may have been meant to go on
    bool follows_book;        // a comment before it calls a move one from the book
} Token;

typedef struct PgnLexer PgnLexer;

// Takes over `file`.
PgnLexer *pgn_lexer_new(TextFile *file);
void pgn_lexer_free(PgnLexer *lexer);

// Fails when the stream cannot be read as text.
bool pgn_lexer_next(PgnLexer *lexer, Token *token, GError **error);
// The last word with a following square joined to it, as in "e2 - e4". Borrowed like a token's.
const char *pgn_lexer_join_target(PgnLexer *lexer);
// Passes over the rest of the line, and gives it. Borrowed until the next token is read.
const char *pgn_lexer_skip_line(PgnLexer *lexer);

// Splits PGN into tags and words, dropping comments, escapes and glyphs. For pgn.c.
#pragma once

#include "base/text_file.h"

typedef enum {
    TOKEN_END,
    TOKEN_TAG,  // `text` is the name and `value` the value, or NULL when it is malformed
    TOKEN_WORD, // `text` is a move, a move number with its dots, a result or a stray word
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_ENDLESS_COMMENT, // a comment that the next game or the file's end cut short
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text, *value; // borrowed until the next token is read
    guint line;
    bool starts_line;
} Token;

typedef struct PgnLexer PgnLexer;

// Takes over `file`.
PgnLexer *pgn_lexer_new(TextFile *file);
void pgn_lexer_free(PgnLexer *lexer);

// Fails when the stream cannot be read as text.
bool pgn_lexer_next(PgnLexer *lexer, Token *token, GError **error);
void pgn_lexer_skip_line(PgnLexer *lexer);

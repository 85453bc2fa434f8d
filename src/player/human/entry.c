#include "player/human/entry.h"

#include "base/text.h"
#include "chess/moves.h"
#include "chess/notation.h"

#include <string.h>

enum { LINE_WIDTH = 72 };

#define ANYWHERE (~(Bitboard)0)

static const char *const piece_names[] = {"", "pawn", "knight", "bishop", "rook", "queen", "king"};

static char *list_moves(const Position *position, Bitboard origins, Bitboard targets) {
    MoveList list;
    moves_generate(position, &list);
    GString *text = g_string_new(NULL);
    size_t line_start = 0;
    for (int i = 0; i < list.count; i++) {
        Move move = list.moves[i];
        if (!(origins & square_bit(move_from(move))) || !(targets & square_bit(move_to(move))))
            continue;
        bool is_full = text->len - line_start > LINE_WIDTH;
        g_string_append(text, is_full ? "\n" : text->len ? " " : "");
        line_start = is_full ? text->len : line_start;
        g_string_append(text, move_san(position, move).text);
    }
    return g_string_free(text, FALSE);
}

char *human_entry_moves(const Position *position) {
    return list_moves(position, ANYWHERE, ANYWHERE);
}

static const char *word_as_notation(const char *word) {
    static const char *const meanings[][2] = {
        {"pawn", ""},   {"knight", "N"},  {"bishop", "B"},  {"rook", "R"},
        {"queen", "Q"}, {"king", "K"},    {"to", ""},       {"takes", ""},
        {"check", ""},  {"mate", ""},     {"castle", "OO"}, {"castles", "OO"},
        {"short", ""},  {"kingside", ""}, {"long", "O"},    {"queenside", "O"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++)
        if (g_ascii_strcasecmp(word, meanings[i][0]) == 0)
            return meanings[i][1];
    return word;
}

static char *as_notation(const char *text) {
    size_t digits = strspn(text, "0123456789");
    if (text[digits] == '.')
        text += digits + strspn(text + digits, ".");
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    GString *notation = g_string_new(NULL);
    for (char **word = words; *word; word++)
        g_string_append(notation, word_as_notation(*word));
    return g_string_free(notation, FALSE);
}

// The first and the last square that the text names, and how many it names.
static int find_squares(const char *notation, int *first, int *last) {
    int count = 0;
    for (const char *at = notation; *at; at++) {
        int file = g_ascii_tolower(at[0]) - 'a', rank = at[1] - '1';
        if (file < 0 || file > 7 || rank < 0 || rank > 7)
            continue;
        *last = square_at(file, rank);
        if (count++ == 0)
            *first = *last;
    }
    return count;
}

static Piece piece_named(const char *notation) {
    Piece piece = piece_from_letter(g_ascii_toupper(notation[0]));
    bool is_b_pawn = notation[0] == 'b' && (g_ascii_isdigit(notation[1]) || notation[1] == 'x');
    return piece && !is_b_pawn ? piece : PAWN;
}

static char *explain(const Position *position, const char *notation, MoveParse parse) {
    int from = 0, to = 0, squares = find_squares(notation, &from, &to);
    Piece piece = squares > 1 ? position_piece_at(position, from) : piece_named(notation);
    Bitboard origins = position_pieces(position, position->turn, piece ? piece : PAWN) &
                       (squares > 1 ? square_bit(from) : ANYWHERE);
    if (parse == MOVE_AMBIGUOUS) {
        g_autofree char *fitting = list_moves(position, origins, square_bit(to));
        return g_strdup_printf("is ambiguous. It could be: %s", fitting);
    }
    if (position_in_check(position)) {
        g_autofree char *escapes = human_entry_moves(position);
        return g_strdup_printf("is illegal: you are in check. You can play: %s", escapes);
    }
    if (squares == 0)
        return g_strdup("is illegal: you cannot castle on that side now.");
    if (!origins && squares > 1)
        return g_strdup_printf("is illegal: you have no piece on %c%d.", 'a' + square_file(from),
                               square_rank(from) + 1);
    g_autofree char *others = list_moves(position, origins, ANYWHERE);
    if (*others)
        return g_strdup_printf("is illegal. Legal %s moves: %s", piece_names[piece], others);
    return g_strdup_printf(squares > 1 ? "is illegal: that %s cannot move."
                                       : "is illegal: you have no %s that can move.",
                           piece_names[piece]);
}

Move human_entry_read(const Position *position, const char *text, char **advice) {
    g_autofree char *notation = as_notation(text);
    Move move;
    MoveParse parse = move_parse(position, notation, &move);
    if (parse == MOVE_PARSED)
        return move;
    g_autofree char *shown = text_excerpt(text, 40);
    g_autofree char *cause = parse == MOVE_INVALID
                                 ? g_strdup("is not a move. Type one like Nf3 or g1f3, or help.")
                                 : explain(position, notation, parse);
    *advice = g_strdup_printf("'%s' %s", shown, cause);
    return MOVE_NONE;
}

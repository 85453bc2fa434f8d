#include "chess/diagram/text.h"

#include <glib.h>

char diagram_letter(const Position *position, int square) {
    Piece piece = position_piece_at(position, square);
    if (!piece)
        return '.';
    char letter = PIECE_LETTERS[piece];
    return position_color_at(position, square) == WHITE ? letter : g_ascii_tolower(letter);
}

char *diagram_text(const Position *position, Color bottom) {
    GString *text = g_string_new(NULL);
    for (int row = 0; row < 8; row++) {
        int rank = bottom == WHITE ? 7 - row : row;
        g_string_append_printf(text, "%d ", rank + 1);
        for (int column = 0; column < 8; column++) {
            int square = square_at(bottom == WHITE ? column : 7 - column, rank);
            g_string_append_printf(text, " %c", diagram_letter(position, square));
        }
        g_string_append_c(text, '\n');
    }
    g_string_append(text, bottom == WHITE ? "   a b c d e f g h" : "   h g f e d c b a");
    return g_string_free(text, FALSE);
}

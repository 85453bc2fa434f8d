#include "player/human/board.h"

#include "chess/diagram/text.h"
#include "os/terminal.h"

// From the 256-colour palette: mid tones, on which both white and black men show.
enum {
    LIGHT = 180,
    DARK = 137,
    LIGHT_MARKED = 143,
    DARK_MARKED = 100,
    INK_WHITE = 231,
    INK_BLACK = 16
};

static void print_square(FILE *screen, const Position *position, int square, Bitboard marked) {
    // The selector after the pawn asks for its text form instead of the emoji.
    static const char *const figures[] = {" ", "♟\ufe0e", "♞", "♝", "♜", "♛", "♚"};
    static const int papers[2][2] = {{DARK, DARK_MARKED}, {LIGHT, LIGHT_MARKED}};
    Bitboard bit = square_bit(square);
    fprintf(screen, "\033[48;5;%d;38;5;%dm %s ",
            papers[(bit & LIGHT_SQUARES) != 0][(bit & marked) != 0],
            bit & position->by_color[WHITE] ? INK_WHITE : INK_BLACK,
            figures[position_piece_at(position, square)]);
}

void human_board_print(FILE *screen, const Game *game, Color bottom) {
    const Position *position = game_position(game);
    if (!terminal_shows_color(screen)) {
        g_autofree char *diagram = diagram_text(position, bottom);
        fprintf(screen, "\n%s\n\n", diagram);
        return;
    }
    Move last = game_plies(game) ? game_move_at(game, game_plies(game) - 1) : MOVE_NONE;
    Bitboard marked = last ? square_bit(move_from(last)) | square_bit(move_to(last)) : 0;
    int turn = bottom == WHITE ? 0 : 63; // a square's number XOR 63 turns the board round
    for (int row = 7; row >= 0; row--) {
        fprintf(screen, "\n %d ", square_rank(square_at(0, row) ^ turn) + 1);
        for (int column = 0; column < 8; column++)
            print_square(screen, position, square_at(column, row) ^ turn, marked);
        fputs("\033[0m", screen);
    }
    fprintf(screen, "\n    %s\n\n",
            bottom == WHITE ? "a  b  c  d  e  f  g  h" : "h  g  f  e  d  c  b  a");
}

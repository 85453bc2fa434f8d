#include "chess/board.h"

typedef struct {
    int file, rank;
} Step;

// Even directions are the rook's, odd ones the bishop's; the first four go to higher squares.
static const Step king_steps[8] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                   {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
static const Step knight_steps[8] = {{1, 2},   {2, 1},   {2, -1}, {1, -2},
                                     {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};

static Bitboard rays[8][64], king_attacks[64], knight_attacks[64], pawn_attacks[2][64];

static Bitboard stepped(int square, Step step, int times) {
    int file = square_file(square) + step.file * times;
    int rank = square_rank(square) + step.rank * times;
    return file >= 0 && file < 8 && rank >= 0 && rank < 8 ? square_bit(square_at(file, rank)) : 0;
}

__attribute__((constructor)) static void fill_tables(void) {
    for (int square = 0; square < 64; square++) {
        for (int direction = 0; direction < 8; direction++) {
            Step step = king_steps[direction];
            king_attacks[square] |= stepped(square, step, 1);
            knight_attacks[square] |= stepped(square, knight_steps[direction], 1);
            if (step.file && step.rank)
                pawn_attacks[step.rank > 0 ? WHITE : BLACK][square] |= stepped(square, step, 1);
            for (int times = 1; times < 8; times++)
                rays[direction][square] |= stepped(square, step, times);
        }
    }
}

static Bitboard slide(int square, Bitboard occupied, int first_direction) {
    Bitboard reached = 0;
    for (int direction = first_direction; direction < 8; direction += 2) {
        Bitboard ray = rays[direction][square];
        Bitboard blockers = ray & occupied;
        if (blockers) {
            int nearest = direction < 4 ? bitboard_first(blockers) : 63 - __builtin_clzll(blockers);
            ray ^= rays[direction][nearest];
        }
        reached |= ray;
    }
    return reached;
}

Bitboard board_attacks(Piece piece, Color color, int square, Bitboard occupied) {
    switch (piece) {
    case PAWN:
        return pawn_attacks[color][square];
    case KNIGHT:
        return knight_attacks[square];
    case BISHOP:
        return slide(square, occupied, 1);
    case ROOK:
        return slide(square, occupied, 0);
    case QUEEN:
        return slide(square, occupied, 0) | slide(square, occupied, 1);
    case KING:
        return king_attacks[square];
    default:
        return 0;
    }
}

Piece piece_from_letter(char letter) {
    static const Piece pieces[256] = {
        ['P'] = PAWN, ['N'] = KNIGHT, ['B'] = BISHOP, ['R'] = ROOK, ['Q'] = QUEEN, ['K'] = KING};
    return pieces[(unsigned char)letter];
}

#include "player/ladder/judgement.h"

#include "chess/exchange.h"
#include "chess/pawns.h"

#include <glib.h>

// The pieces' material of both sides at the start, in pawns.
enum { FULL_PHASE = 62, TEMPO = 10 };

// A value with all pieces on the board, and with none.
typedef struct {
    int early, late;
} Worth;

static void add(Worth *worth, int times, int early, int late) {
    worth->early += times * early;
    worth->late += times * late;
}

int judgement_of_piece(Piece piece) {
    static const int values[KING + 1] = {0, 90, 330, 345, 520, 1000, 0};
    return values[piece];
}

int squares_apart(int first, int second) {
    return MAX(ABS(square_file(first) - square_file(second)),
               ABS(square_rank(first) - square_rank(second)));
}

// Of a file or a rank: 0 to 3.
static int from_edge(int line) {
    return MIN(line, 7 - line);
}

static int centrality(int square) {
    return from_edge(square_file(square)) + from_edge(square_rank(square));
}

static void add_pawns(Worth *worth, const Position *position, Color us) {
    Bitboard passed = pawns_passed(position, us);
    for (Bitboard pawns = position_pieces(position, us, PAWN); pawns;) {
        int square = bitboard_pop(&pawns), steps = square_relative_rank(square, us) - 1;
        add(worth, 1, judgement_of_piece(PAWN), judgement_of_piece(PAWN) + 20 + 3 * steps);
        add(worth, MIN(steps, 2) * MAX(0, from_edge(square_file(square)) - 1), 5, 0);
        if (!(passed & square_bit(square)))
            continue;
        int ahead = square + (us == WHITE ? 8 : -8);
        add(worth, steps * steps, 3, position_occupied(position) & square_bit(ahead) ? 3 : 6);
        add(worth, steps * squares_apart(ahead, position_king(position, color_other(us))), 0, 4);
        add(worth, steps * squares_apart(ahead, position_king(position, us)), 0, -2);
    }
    add(worth, bitboard_count(pawns_isolated(position, us)), -10, -12);
    add(worth, bitboard_count(pawns_doubled(position, us)), -10, -18);
}

static void add_pieces(Worth *worth, const Position *position, Color us) {
    static const int usual_reach[KING] = {[KNIGHT] = 4, 6, 6, 12};
    static const Worth per_square[KING] = {[KNIGHT] = {5, 4}, {5, 4}, {3, 4}, {1, 3}};
    Color them = color_other(us);
    Bitboard harassed = pawns_attacks(position, them);
    Bitboard around_king = board_attacks(KING, them, position_king(position, them), 0);
    int attackers = 0, attacks = 0;
    for (Piece piece = KNIGHT; piece < KING; piece++) {
        for (Bitboard rest = position_pieces(position, us, piece); rest;) {
            int square = bitboard_pop(&rest);
            Bitboard reach = board_attacks(piece, us, square, position_occupied(position));
            Bitboard pawns = position->by_piece[PAWN] & file_squares(square_file(square));
            add(worth, 1, judgement_of_piece(piece), judgement_of_piece(piece));
            add(worth,
                bitboard_count(reach & ~position->by_color[us] & ~harassed) - usual_reach[piece],
                per_square[piece].early, per_square[piece].late);
            add(worth, centrality(square) - 3, piece == KNIGHT ? 6 : 1, piece == ROOK ? 0 : 4);
            add(worth, piece <= BISHOP && square_relative_rank(square, us) == 0, -15, 0);
            add(worth, piece == ROOK && !(pawns & position->by_color[us]), pawns ? 12 : 28, 8);
            add(worth, !!(harassed & square_bit(square)), -35, -30);
            attackers += !!(reach & around_king);
            attacks += bitboard_count(reach & around_king);
        }
    }
    add(worth, attackers * attacks, position_pieces(position, us, QUEEN) ? 7 : 2, 0);
    add(worth, bitboard_count(position_pieces(position, us, BISHOP)) > 1, 30, 50);
}

static void add_king(Worth *worth, const Position *position, Color us) {
    static const int by_file[8] = {20, 35, 20, -10, 0, -5, 35, 20};
    int king = position_king(position, us), other = position_king(position, color_other(us));
    Bitboard front = squares_ahead(square_bit(king) | squares_beside(square_bit(king)), us);
    Bitboard pawns = position_pieces(position, us, PAWN);
    add(worth, 1, by_file[square_file(king)] - 25 * square_relative_rank(king, us),
        9 * centrality(king));
    add(worth, 2 * bitboard_count(pawns & front) + bitboard_count(pawns & squares_ahead(front, us)),
        8, 0);
    // A bare king is driven to the edge, and ours comes to help.
    if (position->by_color[color_other(us)] == square_bit(other)) {
        int steps = ABS(square_file(king) - square_file(other)) +
                    ABS(square_rank(king) - square_rank(other));
        add(worth, 20 - steps - 2 * centrality(other), 10, 10);
    }
}

int judgement_of(const Position *position) {
    Color us = position->turn, them = color_other(us);
    int pieces[] = {non_pawn_material(position, WHITE), non_pawn_material(position, BLACK)};
    int phase = MIN(pieces[WHITE] + pieces[BLACK], FULL_PHASE), sides[2];
    for (Color color = WHITE; color <= BLACK; color++) {
        Worth worth = {0};
        add_pawns(&worth, position, color);
        add_pieces(&worth, position, color);
        add_king(&worth, position, color);
        sides[color] = (worth.early * phase + worth.late * (FULL_PHASE - phase)) / FULL_PHASE;
    }
    int lead = sides[us] - sides[them];
    Color leader = lead > 0 ? us : them;
    bool is_drawish = !position_pieces(position, leader, PAWN) &&
                      pieces[leader] - pieces[color_other(leader)] <= piece_value(BISHOP);
    return (is_drawish ? lead / 8 : lead) + TEMPO;
}

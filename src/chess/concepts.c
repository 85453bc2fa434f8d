#include "chess/concepts.h"

#include "chess/exchange.h"
#include "chess/pawns.h"

#include <stdlib.h>
#include <string.h>

// In pawns: at most two rooks and a minor piece, or a queen and one.
enum { ENDGAME_PIECES = 13 };
// At most one minor piece is gone.
enum { OPENING_PIECES = 28 };

// The board as one side sees it.
typedef struct {
    const Position *position;
    Color us, them;
} Side;

static Bitboard own(const Side *side, Piece piece) {
    return position_pieces(side->position, side->us, piece);
}

static Bitboard reach_of(const Position *position, int square) {
    return board_attacks(position_piece_at(position, square), WHITE, square,
                         position_occupied(position));
}

// The squares on these ranks, which count from 1 as the side sees them.
static Bitboard own_ranks(const Side *side, int first, int last) {
    Bitboard squares = 0;
    for (int rank = first; rank <= last; rank++)
        squares |= rank_squares(side->us == WHITE ? rank - 1 : 8 - rank);
    return squares;
}

static int passed_pawns(const Side *side) {
    static const int by_rank[] = {0, 2, 2, 3, 5, 8, 12};
    int sum = 0;
    for (Bitboard pawns = pawns_passed(side->position, side->us); pawns;)
        sum += by_rank[square_relative_rank(bitboard_pop(&pawns), side->us)];
    return sum;
}

static int king_safety(const Side *side) {
    const Position *position = side->position;
    if (non_pawn_material(position, side->them) <= ENDGAME_PIECES)
        return 0;
    Bitboard king = own(side, KING), near = squares_ahead(king | squares_beside(king), side->us);
    int safety = 2 * bitboard_count(own(side, PAWN) & near) +
                 bitboard_count(own(side, PAWN) & squares_ahead(near, side->us));
    Bitboard zone =
        board_attacks(KING, side->us, bitboard_first(king), 0) | squares_ahead(near, side->us);
    Bitboard attackers = position_non_pawns(position, side->them);
    while (attackers)
        safety -= (reach_of(position, bitboard_pop(&attackers)) & zone) != 0;
    return safety;
}

static int pawn_structure(const Side *side) {
    const Position *position = side->position;
    Bitboard isolated = pawns_isolated(position, side->us);
    return -2 * bitboard_count(isolated) - 2 * bitboard_count(pawns_doubled(position, side->us)) -
           bitboard_count(pawns_backward(position, side->us) & ~isolated);
}

static int mobility(const Side *side) {
    Bitboard open =
        ~side->position->by_color[side->us] & ~pawns_attacks(side->position, side->them);
    int sum = 0;
    for (Bitboard pieces = position_non_pawns(side->position, side->us) & ~own(side, QUEEN);
         pieces;)
        sum += bitboard_count(reach_of(side->position, bitboard_pop(&pieces)) & open);
    return sum;
}

static int rook_files(const Side *side) {
    int sum = 0;
    for (Bitboard rooks = own(side, ROOK); rooks;) {
        Bitboard file = file_squares(square_file(bitboard_pop(&rooks)));
        sum += !(file & own(side, PAWN)) + !(file & side->position->by_piece[PAWN]);
    }
    return sum;
}

static int outposts(const Side *side) {
    Bitboard squares = own_ranks(side, 4, 6) & pawns_attacks(side->position, side->us) &
                       ~pawns_attack_span(side->position, side->them);
    return 2 * bitboard_count(own(side, KNIGHT) & squares) +
           bitboard_count(own(side, BISHOP) & squares);
}

static int bishop_pair(const Side *side) {
    return (own(side, BISHOP) & LIGHT_SQUARES) && (own(side, BISHOP) & ~LIGHT_SQUARES);
}

static int space(const Side *side) {
    if (non_pawn_material(side->position, side->us) <= ENDGAME_PIECES)
        return 0;
    Bitboard centre = file_squares(2) | file_squares(3) | file_squares(4) | file_squares(5),
             behind = 0;
    Bitboard safe = centre & own_ranks(side, 2, 4) & ~own(side, PAWN) &
                    ~pawns_attacks(side->position, side->them);
    for (int step = 0; step < 3; step++)
        behind = squares_ahead(behind | own(side, PAWN), side->them);
    return bitboard_count(safe) + bitboard_count(safe & behind);
}

static int king_activity(const Side *side) {
    if (non_pawn_material(side->position, side->them) > ENDGAME_PIECES)
        return 0;
    int king = position_king(side->position, side->us);
    return (14 - abs(2 * square_file(king) - 7) - abs(2 * square_rank(king) - 7)) / 2;
}

static int material(const Side *side) {
    return material_of(side->position, side->us);
}

static int trades(const Side *side) {
    return -bitboard_count(position_non_pawns(side->position, side->us));
}

static const struct {
    const char *id, *name;
    int (*measure)(const Side *side);
    bool is_tactical;
    bool is_mutual; // the opponent's amount adds to the mover's
} concepts[CONCEPT_COUNT] = {
    {"passed-pawns", "passed pawns", passed_pawns},
    {"king-safety", "king safety", king_safety},
    {"pawn-structure", "pawn structure", pawn_structure},
    {"mobility", "mobility", mobility},
    {"rook-files", "open files for rooks", rook_files},
    {"outposts", "outposts", outposts},
    {"bishop-pair", "the bishop pair", bishop_pair},
    {"space", "space", space},
    {"king-activity", "king activity", king_activity},
    {"material", "material", material, .is_tactical = true},
    {"trades", "trades", trades, .is_tactical = true, .is_mutual = true},
};

ConceptValues concepts_after(const Position *position, Move move) {
    Position after = position_after_exchange(position, move);
    Color us = position->turn, them = color_other(us);
    Side mover = {&after, us, them}, opponent = {&after, them, us};
    ConceptValues values;
    for (int i = 0; i < CONCEPT_COUNT; i++)
        values.of[i] = concepts[i].measure(&mover) +
                       (concepts[i].is_mutual ? 1 : -1) * concepts[i].measure(&opponent);
    return values;
}

const char *concept_id(int concept) {
    return concepts[concept].id;
}

const char *concept_name(int concept) {
    return concepts[concept].name;
}

bool concept_is_tactical(int concept) {
    return concepts[concept].is_tactical;
}

int concept_from_id(const char *id) {
    for (int i = 0; i < CONCEPT_COUNT; i++)
        if (strcmp(concepts[i].id, id) == 0)
            return i;
    return -1;
}

Phase phase_of(const Position *position) {
    int pieces = non_pawn_material(position, WHITE) + non_pawn_material(position, BLACK);
    return pieces <= 2 * ENDGAME_PIECES  ? PHASE_ENDGAME
           : pieces < 2 * OPENING_PIECES ? PHASE_MIDDLEGAME
                                         : PHASE_OPENING;
}

const char *phase_name(Phase phase) {
    static const char *const names[] = {"opening", "middlegame", "endgame"};
    return names[phase];
}

#include "player/ladder/search.h"

#include "base/seed.h"
#include "chess/moves.h"
#include "player/ladder/judgement.h"

static const Skill in_a_lapse = {1, .noise = 600, .oversight = 5000}, finishing = {1500};

enum { MAX_PLY = 40, HINTS = 4096, SQUARE_PAIRS = 64 * 64 };
// No noise makes a later mate seem better than a sooner one.
enum { MATE = 1000000, MATE_PLY = 10000, SURE = MATE - MAX_PLY * MATE_PLY, UNBOUNDED = 2 * MATE };
// Moves are tried in the order of these ranks. Quiet moves come last, by their history.
enum { RANK_KILLER = 1 << 20, RANK_CAPTURE = 1 << 21, RANK_HINT = 1 << 22 };

typedef struct {
    const Game *game;
    Skill skill;
    guint64 seed;
    int nodes, node_limit;
    Position path[MAX_PLY + 1];
    Move killers[MAX_PLY], hints[HINTS];
    int history[2][SQUARE_PAIRS];
    Move best;
} Search;

// Each key is a rank above a move, so no two are equal and the generator's order plays no part.
typedef struct {
    int count;
    gint64 keys[MOVES_MAX];
} Candidates;

static bool is_spent(const Search *search) {
    return search->nodes >= search->node_limit;
}

// A move that is overlooked stays so in every line, until the player is next to move.
static bool overlooks(const Search *search, Color mover, Move move) {
    int from = move_from(move), to = move_to(move);
    bool is_backward = square_relative_rank(to, mover) < square_relative_rank(from, mover);
    int odds = search->skill.oversight * (1 + squares_apart(from, to)) * (1 + is_backward) / 2;
    return odds && seed_derive(search->seed, move) % (guint64)(1000 + odds) >= 1000;
}

static int misjudgement(const Search *search, Move move) {
    guint64 draw = seed_derive(~search->seed, move), range = (guint64)search->skill.noise + 1;
    return (int)((draw >> 32) % range) - (int)((draw & G_MAXUINT32) % range);
}

static int gain_of(const Position *position, Move move) {
    return judgement_of_piece(position_captured(position, move)) +
           judgement_of_piece(move_promotion(move));
}

// The move that was best when the search last met the position, or another with the same slot.
static Move *hint_at(Search *search, const Position *position) {
    guint64 key =
        seed_derive(position->by_color[WHITE] + position->turn, position->by_color[BLACK]);
    return &search->hints[key % HINTS];
}

static bool loses_material(const Position *position, Move move) {
    Bitboard others = position_occupied(position) ^ square_bit(move_from(move));
    int stake = judgement_of_piece(position_piece_at(position, move_from(move)));
    return stake > gain_of(position, move) + 50 &&
           position_attackers(position, move_to(move), color_other(position->turn), others);
}

// Those that the player notices. With `least_gain`, only the sound captures that win so much.
static void list_candidates(Search *search, int ply, const MoveList *legal, int least_gain,
                            Candidates *candidates) {
    const Position *position = &search->path[ply];
    Move hint = ply ? *hint_at(search, position) : search->best;
    bool sees_all = position_in_check(position);
    candidates->count = 0;
    for (int i = 0; i < legal->count; i++) {
        Move move = legal->moves[i];
        int gain = gain_of(position, move);
        if (gain < least_gain || (!sees_all && overlooks(search, position->turn, move)))
            continue;
        bool is_sound = gain && !loses_material(position, move);
        if (least_gain && !is_sound)
            continue;
        int rank = search->history[position->turn][move % SQUARE_PAIRS];
        if (move == hint)
            rank = RANK_HINT;
        else if (is_sound)
            rank = RANK_CAPTURE + 8 * gain - (int)position_piece_at(position, move_from(move));
        else if (gain || move == search->killers[ply])
            rank = RANK_KILLER - gain;
        candidates->keys[candidates->count++] = (gint64)rank << 16 | move;
    }
}

// Takes it off the list. MOVE_NONE after the last.
static Move next_candidate(Candidates *candidates) {
    if (!candidates->count)
        return MOVE_NONE;
    gint64 *keys = candidates->keys, *top = keys;
    for (int i = 1; i < candidates->count; i++)
        top = keys[i] > *top ? &keys[i] : top;
    Move move = (Move)*top;
    *top = keys[--candidates->count];
    return move;
}

// One repetition is enough.
static bool is_drawn(const Search *search, int ply) {
    const Position *now = &search->path[ply];
    int played = (int)game_plies(search->game);
    for (int at = ply - 4; at >= MAX(ply - now->halfmove_clock, -played); at -= 2)
        if (position_equal(now, at >= 0 ? &search->path[at]
                                        : game_position_at(search->game, (guint)(played + at))))
            return true;
    return now->halfmove_clock >= 100 || (!game_can_mate(now, WHITE) && !game_can_mate(now, BLACK));
}

static bool is_quiet(const Position *position, Move move) {
    Position after = position_after(position, move);
    return !gain_of(position, move) && !position_in_check(&after);
}

static int value_of(Search *search, int ply, int depth, int alpha, int beta);

// Whether the side to move reaches `beta` even without a move.
static bool can_pass(Search *search, int ply, int depth, int standing, int beta) {
    const Position *position = &search->path[ply];
    if (standing < beta || ABS(beta) >= SURE || !position_non_pawns(position, position->turn))
        return false;
    if (depth <= 2)
        return standing - 120 * depth >= beta;
    Position *passed = &search->path[ply + 1];
    *passed = *position;
    passed->turn = color_other(position->turn);
    passed->en_passant = NO_SQUARE;
    passed->halfmove_clock = 0;
    return -value_of(search, ply + 1, depth - 3, -beta, 1 - beta) >= beta;
}

// A late quiet move gets a shallower look first.
static int value_of_move(Search *search, int ply, Move move, int tried, int depth, int alpha,
                         int beta) {
    const Position *position = &search->path[ply];
    search->path[ply + 1] = position_after(position, move);
    bool checks = depth > 0 && position_in_check(&search->path[ply + 1]);
    bool is_late = depth >= 2 && tried >= 3 && !checks && !gain_of(position, move);
    if (is_late) {
        int value = -value_of(search, ply + 1, depth - 2, -alpha - 1, -alpha);
        if (value <= alpha)
            return value;
    }
    return -value_of(search, ply + 1, depth - !checks, -beta, -alpha);
}

static void remember(Search *search, int ply, Move move, int depth) {
    const Position *position = &search->path[ply];
    *hint_at(search, position) = move;
    if (!gain_of(position, move)) {
        search->killers[ply] = move;
        search->history[position->turn][move % SQUARE_PAIRS] += depth * depth;
    }
}

// Alpha-beta. Where the depth is used up, only captures and escapes from check go on.
static int value_of(Search *search, int ply, int depth, int alpha, int beta) {
    const Position *position = &search->path[ply];
    search->nodes++;
    if (is_drawn(search, ply) || !moves_exist(position))
        return position_is_mate(position) ? ply * MATE_PLY - MATE : 0;
    int standing = judgement_of(position), least_gain = 0;
    bool in_check = position_in_check(position);
    if (ply == MAX_PLY || (!in_check && depth <= 0 && standing >= beta))
        return standing;
    if (!in_check && depth > 0 && can_pass(search, ply, depth, standing, beta))
        return beta;
    if (!in_check && depth <= 0) {
        alpha = MAX(alpha, standing);
        least_gain = MAX(1, alpha - standing - 200);
    }
    MoveList legal;
    Candidates candidates;
    moves_generate(position, &legal);
    list_candidates(search, ply, &legal, least_gain, &candidates);
    if (!candidates.count)
        return standing;
    for (int tried = 0; candidates.count && alpha < beta && !is_spent(search); tried++) {
        Move move = next_candidate(&candidates);
        bool is_hopeless =
            !in_check && depth <= 2 && standing + 90 * depth <= alpha && alpha < SURE;
        if (is_hopeless && is_quiet(position, move))
            continue;
        int value = value_of_move(search, ply, move, tried, depth, alpha, beta);
        if (value > alpha && depth > 0)
            remember(search, ply, move, depth);
        alpha = MAX(alpha, value);
    }
    return alpha;
}

// The best move so far comes first, so even a part of an iteration is of use.
static void iterate(Search *search, const MoveList *legal, int depth) {
    Candidates candidates;
    list_candidates(search, 0, legal, 0, &candidates);
    for (int tried = 0, alpha = -UNBOUNDED; candidates.count; tried++) {
        Move move = next_candidate(&candidates);
        int bias = misjudgement(search, move);
        int value = bias + value_of_move(search, 0, move, tried, depth, alpha - bias, UNBOUNDED);
        if (is_spent(search))
            return;
        if (value > alpha) {
            alpha = value;
            search->best = move;
        }
    }
}

Move search_move(const Game *game, Skill skill, guint64 seed) {
    const Position *position = game_position(game);
    if (skill.finishes && bitboard_count(position->by_color[color_other(position->turn)]) == 1)
        skill = finishing;
    else if (seed % 100 < (guint64)skill.lapses)
        skill = in_a_lapse;
    g_autofree Search *search = g_new(Search, 1);
    *search = (Search){game, skill, seed, .node_limit = G_MAXINT, .path = {*position}};
    MoveList legal;
    moves_generate(position, &legal);
    // A player that has noticed no move looks again.
    for (; !search->best; search->seed += !search->best)
        iterate(search, &legal, 1);
    search->node_limit = skill.nodes;
    for (int depth = 2; depth < MAX_PLY && !is_spent(search); depth++)
        iterate(search, &legal, depth);
    return search->best;
}

#include "suite/mate_claim.h"

#include "chess/moves.h"
#include "chess/notation.h"

// In moves, for a whole file as it is read.
enum { DEPTH = 2 };

static bool can_mate(const Position *position, int moves);

// Whether the side to move is mated now, or within so many of the opponent's moves.
static bool is_mated(const Position *position, int moves) {
    if (moves == 0)
        return position_is_mate(position);
    MoveList list;
    moves_generate(position, &list);
    for (int i = 0; i < list.count; i++) {
        Position after = position_after(position, list.moves[i]);
        if (!can_mate(&after, moves))
            return false;
    }
    return list.count > 0 || position_in_check(position);
}

static bool can_mate(const Position *position, int moves) {
    MoveList list;
    moves_generate(position, &list);
    for (int i = 0; i < list.count; i++) {
        Position after = position_after(position, list.moves[i]);
        if (is_mated(&after, moves - 1))
            return true;
    }
    return false;
}

bool mate_claim_is_kept(const Position *position, Move move, int moves) {
    Position after = position_after(position, move);
    return moves > 0 ? is_mated(&after, moves - 1) : moves == -1 || !can_mate(&after, -moves - 1);
}

// Why the claim is false, newly allocated; or NULL.
static char *refute(const Position *position, const PointTable *best, int moves, int depth) {
    if (moves < 0 && moves > -depth && !is_mated(position, -moves))
        return g_strdup("the mate can be avoided for longer");
    for (int shorter = 1; shorter < MIN(moves, depth); shorter++)
        if (can_mate(position, shorter))
            return g_strdup_printf("there is a mate in %d", shorter);
    if (moves <= 0 || moves > depth)
        return NULL;
    for (guint i = 0; i < best->count; i++)
        if (!mate_claim_is_kept(position, best->entries[i].move, moves))
            return g_strdup_printf("bm %s does not mate in %d",
                                   move_san(position, best->entries[i].move).text, moves);
    return best->count || can_mate(position, moves) ? NULL : g_strdup("no move mates so soon");
}

int mate_claim_judge(const Reading *reading, const SuiteItem *item, const PointTable *best,
                     const char *claim) {
    gint64 moves = 0;
    int depth = reading->thorough ? MATE_SEARCH_MOVES : DEPTH;
    g_autofree char *cause =
        g_ascii_string_to_signed(claim, 10, -MATE_MAX_MOVES, MATE_MAX_MOVES, &moves, NULL)
            ? refute(&item->position, best, (int)moves, depth)
            : g_strdup("it is no number of moves");
    if (cause)
        findings_add(&reading->findings->warnings, item->line, "false_mate",
                     "dm %.20s is wrong: %s", claim, cause);
    return (int)moves;
}

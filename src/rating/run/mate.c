#include "rating/run/mate.h"

#include "chess/answer.h"
#include "chess/moves.h"
#include "chess/variation.h"
#include "suite/mate_claim.h"

static bool bears_out(const Variation *line, int moves) {
    guint plies = (guint)(moves > 0 ? 2 * moves - 1 : -2 * moves);
    if (*line->illegal.text || line->length > plies)
        return false;
    if (moves_exist(&line->end))
        return line->length < plies;
    return position_in_check(&line->end) && line->length % 2 == plies % 2;
}

MateVerdict mate_verdict(const SuiteItem *item, int score, const char *pv) {
    if (!item->mate || !score_is_mate(score))
        return MATE_UNCLAIMED;
    int moves = score_mate_moves(score);
    Variation line = variation_read(&item->position, pv);
    if ((score > 0) != (item->mate > 0) || !bears_out(&line, moves))
        return MATE_FALSE;
    return ABS(moves) <= ABS(item->mate) ? MATE_BEST : MATE_FOUND;
}

MateVerdict mate_verdict_on_move(const SuiteItem *item, int score, const char *pv, Move played) {
    MateVerdict claim = mate_verdict(item, score, pv);
    const PointTable *table = &item->table;
    if (claim < MATE_FOUND ||
        (table->count && point_table_points(table, played) >= point_table_top(table) &&
         !table->unlisted_points))
        return claim;
    int moves = score_mate_moves(score);
    if (ABS(moves) <= MATE_SEARCH_MOVES)
        return mate_claim_is_kept(&item->position, played, moves) ? claim : MATE_FALSE;
    // Only the line speaks for a longer mate. Against the suite's own moves, it must be whole.
    Variation line = variation_read(&item->position, pv);
    bool is_shown = line.length > 0 && line.moves[0] == played &&
                    (!table->count || claim == MATE_FOUND || !moves_exist(&line.end));
    return is_shown ? claim : MATE_UNCLAIMED;
}

static bool can_be_proven(const SuiteItem *item) {
    return item->mate > 0 && item->mate <= MATE_SEARCH_MOVES;
}

bool mate_is_proven(const SuiteItem *item, Move played) {
    return item->mate > 0 &&
           mate_claim_is_kept(&item->position, played, can_be_proven(item) ? item->mate : 1);
}

bool mate_needs_score(const SuiteItem *item) {
    return item->mate && item->table.count == 0 && !can_be_proven(item);
}

const char *mate_verdict_name(MateVerdict verdict) {
    static const char *const names[] = {NULL, "false", "found", "best"};
    return names[verdict];
}

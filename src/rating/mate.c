#include "rating/mate.h"

#include "chess/answer.h"
#include "chess/moves.h"
#include "chess/variation.h"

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

const char *mate_verdict_name(MateVerdict verdict) {
    static const char *const names[] = {NULL, "false", "found", "best"};
    return names[verdict];
}

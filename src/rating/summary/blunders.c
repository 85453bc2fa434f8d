#include "rating/summary/blunders.h"

#include "chess/exchange.h"
#include "rating/elo/measures.h"
#include "rating/run/answers.h"

// In pawns: the least that giving up more than a pawn costs, as with a piece for a pawn.
enum { PIECE_HUNG = 2 };

static const char *const names[BLUNDER_KINDS][2] = {
    {"illegal", "no legal move"},           {"mate_allowed", "a mate allowed"},
    {"mate_missed", "a mate missed"},       {"hanging_piece", "a piece left hanging"},
    {"capture_missed", "a capture missed"}, {"other", "other"},
};

const char *blunder_id(BlunderKind kind) {
    return names[kind][0];
}

const char *blunder_title(BlunderKind kind) {
    return names[kind][1];
}

Move blunder_refutation(const Result *blunder) {
    const Entry *entry = point_table_find(&blunder->item.table, blunder->answer->move);
    return entry ? entry->reply : MOVE_NONE;
}

BlunderKind blunder_kind(const Result *blunder) {
    const Position *position = &blunder->item.position;
    Move move = blunder->answer->move, best = point_table_best(&blunder->item.table),
         reply = blunder_refutation(blunder);
    if (!move)
        return BLUNDER_ILLEGAL;
    if (blunder->points == 0)
        return BLUNDER_MATE_ALLOWED;
    if (suite_item_top(&blunder->item) == VALUE_MAX)
        return BLUNDER_MATE_MISSED;
    Position after = position_after(position, move);
    if (measures_material_hung(position, move) >= PIECE_HUNG &&
        (!reply || position_captured(&after, reply)))
        return BLUNDER_HANGING;
    return position_captured(position, best) &&
                   exchange_gain(position, best) > MAX(0, exchange_gain(position, move))
               ? BLUNDER_CAPTURE_MISSED
               : BLUNDER_OTHER;
}

const char *blunder_id_of(const Result *result) {
    return result_is_blunder(result) ? blunder_id(blunder_kind(result)) : NULL;
}

static bool is_worse(const Result *blunder, const Result *other) {
    return !other || result_lost(blunder) > result_lost(other);
}

Blunders blunders_of(const GPtrArray *results) {
    Blunders blunders = {0};
    for (Answers answers = {0}; answers_next(results, &answers);) {
        const Result *worst = NULL;
        for (guint i = 0; i < answers.count; i++) {
            const Result *result = answers.results[i];
            if (!result_is_blunder(result))
                continue;
            blunders.counts[blunder_kind(result)]++;
            worst = result->answer->move && is_worse(result, worst) ? result : worst;
        }
        for (int i = WORST_BLUNDERS; worst && i-- > 0 && is_worse(worst, blunders.worst[i]);) {
            blunders.worst[i + 1] = blunders.worst[i];
            blunders.worst[i] = worst;
        }
        blunders.worst[WORST_BLUNDERS] = NULL;
    }
    return blunders;
}

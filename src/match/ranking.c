#include "match/ranking.h"

#include "match/play/ladder.h"

#include <math.h>

static GArray *scored_pairings(const MatchSummary *summary) {
    GArray *scored = g_array_new(FALSE, FALSE, sizeof(ScoredPairing));
    for (guint i = 0; i < summary->pairings->len; i++) {
        const Pairing *pairing = summary->pairings->pdata[i];
        ScoredPairing one = {{pairing->players[0]->index, pairing->players[1]->index},
                             pairing->score};
        if (one.players[0] != one.players[1])
            g_array_append_val(scored, one);
    }
    return scored;
}

// Those that won everything come first, by their bounds, and those without a rating last.
static int by_rating(gconstpointer first, gconstpointer second) {
    Interval a = (*(const MatchPlayer *const *)first)->rating;
    Interval b = (*(const MatchPlayer *const *)second)->rating;
    if (isnan(a.value) || isnan(b.value))
        return !!isnan(a.value) - !!isnan(b.value);
    if (a.value != b.value)
        return a.value > b.value ? -1 : 1;
    return (a.low < b.low || a.high < b.high) - (a.low > b.low || a.high > b.high);
}

static Scale scale_of(const GPtrArray *players, bool is_ladder) {
    if (is_ladder)
        return SCALE_LADDER;
    for (guint i = 0; i < players->len; i++)
        if (!isnan(((const MatchPlayer *)players->pdata[i])->anchor))
            return SCALE_ANCHORS;
    return players->len > 2 ? SCALE_FIRST_PLAYER : SCALE_NONE;
}

void match_rank(MatchSummary *summary, bool is_ladder) {
    const GPtrArray *players = summary->players;
    summary->scale = scale_of(players, is_ladder);
    if (summary->scale == SCALE_NONE)
        return;
    g_autofree double *anchors = g_new(double, players->len);
    for (guint i = 0; i < players->len; i++)
        anchors[i] = i == 0 && summary->scale == SCALE_FIRST_PLAYER
                         ? 0
                         : ((const MatchPlayer *)players->pdata[i])->anchor;
    g_autoptr(GArray) pairings = scored_pairings(summary);
    g_autofree Interval *ratings = anchored_ratings(pairings, anchors, players->len);
    for (guint i = 0; i < players->len; i++) {
        MatchPlayer *player = players->pdata[i];
        player->is_fixed = !isnan(anchors[i]);
        double doubt = is_ladder && !player->is_fixed ? Z_95 * LADDER_ERROR : 0;
        player->rating = interval_widened(ratings[i], doubt, doubt);
        if (standing_games(&player->all))
            g_ptr_array_add(summary->ranking, player);
        if (!summary->rated && !player->is_fixed && summary->scale != SCALE_FIRST_PLAYER) {
            summary->rated = player;
            summary->precision = interval_margin(ratings[i]);
        }
    }
    g_ptr_array_sort(summary->ranking, by_rating);
}

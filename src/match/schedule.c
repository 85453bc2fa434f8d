#include "match/schedule.h"

static guint count_pairings(const MatchSettings *settings) {
    guint players = settings->players->len;
    return settings->round_robin ? players * (players - 1) / 2 : players - 1;
}

guint64 schedule_games(const MatchSettings *settings) {
    return (guint64)settings->games * count_pairings(settings);
}

// One pairing's pairs follow another's, so that workers seldom change engines. When the number of
// games is odd, the single games come last.
ScheduledGame schedule_game(const MatchSettings *settings, guint game) {
    guint paired = settings->games / 2 * 2, all_paired = paired * count_pairings(settings);
    guint pairing = game < all_paired ? game / paired : game - all_paired;
    guint round = game < all_paired ? game % paired : paired;
    guint first = 0;
    for (guint later = settings->players->len - 1; pairing >= later; later--, first++)
        pairing -= later;
    ScheduledGame scheduled = {.first = round % 2 ? BLACK : WHITE, .opening = round / 2};
    scheduled.players[scheduled.first] = first;
    scheduled.players[color_other(scheduled.first)] = first + 1 + pairing;
    return scheduled;
}

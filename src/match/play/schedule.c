#include "match/play/schedule.h"

static guint count_pairings(const MatchSettings *settings) {
    guint players = settings->players->len;
    if (settings->is_ladder)
        return 1;
    return settings->round_robin ? players * (players - 1) / 2 : players - 1;
}

guint64 schedule_games(const MatchSettings *settings) {
    return (guint64)settings->games * count_pairings(settings);
}

typedef struct {
    guint pairing, round;
} Slot;

// One pairing's pairs follow another's, so that workers seldom change engines. When the number of
// games is odd, the single games come last.
static Slot slot_of(const MatchSettings *settings, guint game) {
    guint paired = settings->games / 2 * 2, all_paired = paired * count_pairings(settings);
    return game < all_paired ? (Slot){game / paired, game % paired}
                             : (Slot){game - all_paired, paired};
}

guint schedule_renumber(const MatchSettings *settings, guint game, const MatchSettings *longer) {
    Slot slot = slot_of(settings, game);
    guint paired = longer->games / 2 * 2;
    return slot.round < paired ? slot.pairing * paired + slot.round
                               : paired * count_pairings(longer) + slot.pairing;
}

ScheduledGame schedule_game(const MatchSettings *settings, guint game) {
    Slot slot = slot_of(settings, game);
    guint pairing = slot.pairing, round = slot.round;
    guint first = 0;
    for (guint later = settings->players->len - 1; pairing >= later; later--, first++)
        pairing -= later;
    ScheduledGame scheduled = {.first = round % 2 ? BLACK : WHITE, .opening = round / 2};
    scheduled.players[scheduled.first] = first;
    scheduled.players[color_other(scheduled.first)] = first + 1 + pairing;
    return scheduled;
}

// Gives the players of a ladder their Elo and their families.
#include "rating/calibration/ladder.h"

#include "stats/classic.h"

#include <math.h>

// The scores on v3 at which the scale agrees with the classic rating.
#define CLASSIC_FROM 0.50
#define CLASSIC_TO 0.75

// Fills `targets`, by place, with the Elo that the anchors should have on average; NaN for others.
static ZeroPoint choose_anchors(const Ladder *ladder, const RatingList *list, double *targets) {
    bool any = false;
    for (guint i = 0; i < list->playing->len; i++) {
        targets[i] = ((const ListedPlayer *)list->playing->pdata[i])->elo;
        any |= !isnan(targets[i]);
    }
    if (any)
        return ZERO_BY_RATINGS;
    for (guint i = 0; i < ladder->players->len; i++) {
        const LadderPlayer *player = ladder_player(ladder, i);
        const ListedPlayer *listed = rating_list_find(list, player->name);
        double score = player->rated.measures[MEASURE_V3_SCORE];
        if (listed && listed->place >= 0 && score >= CLASSIC_FROM && score <= CLASSIC_TO) {
            targets[listed->place] = classic_rating(100 * score);
            any = true;
        }
    }
    return any ? ZERO_BY_CLASSIC : ZERO_AT_WEAKEST;
}

// Replaces the given ratings of the listed who have games.
static bool rate_by_games(Ladder *ladder, RatingList *list, GError **error) {
    guint players = list->playing->len;
    ListedPlayer **listed = (ListedPlayer **)list->playing->pdata;
    int unlinked = elo_fit_find_unlinked(list->encounters, players, 0);
    if (unlinked >= 0)
        return refuse(error, ERROR_INPUT,
                      "no chain of games joins '%s' to '%s'; play a match across the gap",
                      listed[unlinked]->name, listed[0]->name);
    g_autofree double *targets = g_new0(double, players), *elos = g_new(double, players);
    g_autofree double *errors = g_new(double, players);
    g_autofree bool *anchors = g_new(bool, players);
    ladder->zero = choose_anchors(ladder, list, targets);
    for (guint i = 0; i < players; i++)
        anchors[i] = ladder->zero == ZERO_AT_WEAKEST || !isnan(targets[i]);
    if (!elo_fit(list->encounters, players, anchors, elos, errors))
        return refuse(error, ERROR_INPUT,
                      "no ratings can be computed from these games; add games between players of "
                      "like strength");
    double sum = 0, count = 0, lowest = INFINITY;
    for (guint i = 0; i < players; i++) {
        sum += anchors[i] ? targets[i] : 0;
        count += anchors[i];
        lowest = fmin(lowest, elos[i]);
    }
    for (guint i = 0; i < players; i++) {
        listed[i]->elo = elos[i] + (ladder->zero == ZERO_AT_WEAKEST ? -lowest : sum / count);
        listed[i]->error = errors[i];
    }
    return true;
}

static void take_ratings(Ladder *ladder, const RatingList *list) {
    for (guint i = 0; i < ladder->players->len;) {
        LadderPlayer *player = ladder_player(ladder, i);
        const ListedPlayer *listed = rating_list_find(list, player->name);
        // A given rating is on the games' scale only if given ratings set that scale.
        if (!listed || isnan(listed->elo) ||
            (listed->place < 0 && ladder->zero != ZERO_BY_RATINGS)) {
            g_warning("'%s' is left out: no %s under that name", player->name,
                      ladder->zero == ZERO_BY_RATINGS ? "games or rating" : "games");
            g_array_remove_index(ladder->players, i);
            continue;
        }
        player->rated.elo = listed->elo;
        player->rated.error = listed->error;
        player->games = listed->games;
        if (listed->family) {
            g_free(player->family);
            player->family = g_strdup(listed->family);
        }
        i++;
    }
}

static void number_families(Ladder *ladder) {
    ladder->families = 0;
    for (guint i = 0; i < ladder->players->len; i++) {
        LadderPlayer *player = ladder_player(ladder, i), *first = ladder_player(ladder, 0);
        while (!rating_list_is_same_family(first->family, player->family))
            first++;
        player->rated.family = first < player ? first->rated.family : ladder->families++;
    }
}

static void split_families(Ladder *ladder) {
    ladder->is_one_kind = true;
    for (guint i = 0; i < ladder->players->len; i++) {
        LadderPlayer *player = ladder_player(ladder, i);
        g_free(player->family);
        player->family = g_strdup(player->name);
        player->rated.family = i;
    }
    ladder->families = ladder->players->len;
}

static int by_elo(gconstpointer first, gconstpointer second) {
    const LadderPlayer *a = first, *b = second;
    int order = (a->rated.elo > b->rated.elo) - (a->rated.elo < b->rated.elo);
    return order ? order : strcmp(a->name, b->name);
}

bool ladder_rate(Ladder *ladder, RatingList *list, GError **error) {
    ladder->games = list->games;
    if (list->games > 0 && !rate_by_games(ladder, list, error))
        return false;
    take_ratings(ladder, list);
    if (ladder->players->len < LADDER_MIN_PLAYERS)
        return refuse(error, ERROR_INPUT,
                      "a calibration needs at least %d players with both a run and an Elo, not %u",
                      LADDER_MIN_PLAYERS, ladder->players->len);
    g_array_sort(ladder->players, by_elo);
    number_families(ladder);
    if (ladder->families < LADDER_MIN_FAMILIES)
        split_families(ladder);
    for (guint i = 0; i < ladder->players->len; i++) {
        g_array_append_val(ladder->calibration->players, ladder_player(ladder, i)->rated);
        ladder->calibration->models += ladder_player(ladder, i)->is_model;
    }
    return true;
}

// Gives the players of a panel their Elo and their families.
#include "rating/calibrate/panel.h"

#include "stats/classic.h"

#include <math.h>

// The scores on v3 at which the scale agrees with the classic rating.
#define CLASSIC_FROM 0.50
#define CLASSIC_TO 0.75

// Fills `targets`, by place, with the Elo that the anchors should have on average; NaN for others.
static ZeroPoint choose_anchors(const Panel *panel, const RatingList *list, double *targets) {
    bool any = false;
    for (guint i = 0; i < list->playing->len; i++) {
        targets[i] = ((const KnownPlayer *)list->playing->pdata[i])->elo;
        any |= !isnan(targets[i]);
    }
    if (any)
        return ZERO_BY_RATINGS;
    for (guint i = 0; i < panel->players->len; i++) {
        const PanelPlayer *player = panel_player(panel, i);
        const KnownPlayer *known = rating_list_find(list, player->name);
        double score = player->rated.measures[MEASURE_V3_SCORE];
        if (known && known->place >= 0 && score >= CLASSIC_FROM && score <= CLASSIC_TO) {
            targets[known->place] = classic_rating(100 * score);
            any = true;
        }
    }
    return any ? ZERO_BY_CLASSIC : ZERO_AT_WEAKEST;
}

// Replaces the given ratings of the known who have games.
static bool rate_by_games(Panel *panel, RatingList *list, GError **error) {
    guint players = list->playing->len;
    KnownPlayer **known = (KnownPlayer **)list->playing->pdata;
    int unlinked = elo_fit_find_unlinked(list->encounters, players, 0);
    if (unlinked >= 0)
        return refuse(error, ERROR_INPUT,
                      "no chain of games joins '%s' to '%s'; play a match across the gap",
                      known[unlinked]->name, known[0]->name);
    g_autofree double *targets = g_new0(double, players);
    g_autofree bool *anchors = g_new(bool, players);
    panel->zero = choose_anchors(panel, list, targets);
    for (guint i = 0; i < players; i++)
        anchors[i] = panel->zero == ZERO_AT_WEAKEST || !isnan(targets[i]);
    g_autofree FittedElo *fitted = elo_fit(list->encounters, players, anchors);
    if (!fitted)
        return refuse(error, ERROR_INPUT,
                      "no ratings can be computed from these games; add games between players of "
                      "like strength");
    double sum = 0, count = 0, lowest = INFINITY;
    for (guint i = 0; i < players; i++) {
        sum += anchors[i] ? targets[i] : 0;
        count += anchors[i];
        lowest = fmin(lowest, fitted[i].elo);
    }
    for (guint i = 0; i < players; i++) {
        known[i]->elo = fitted[i].elo + (panel->zero == ZERO_AT_WEAKEST ? -lowest : sum / count);
        known[i]->error = fitted[i].error;
    }
    return true;
}

static void take_ratings(Panel *panel, const RatingList *list) {
    for (guint i = 0; i < panel->players->len;) {
        PanelPlayer *player = panel_player(panel, i);
        const KnownPlayer *known = rating_list_find(list, player->name);
        // A given rating is on the games' scale only if given ratings set that scale.
        if (!known || isnan(known->elo) || (known->place < 0 && panel->zero != ZERO_BY_RATINGS)) {
            g_warning("'%s' is left out: no %s under that name", player->name,
                      panel->zero == ZERO_BY_RATINGS ? "games or rating" : "games");
            g_array_remove_index(panel->players, i);
            continue;
        }
        player->rated.elo = known->elo;
        player->rated.error = known->error;
        player->games = known->games;
        if (known->family) {
            g_free(player->family);
            player->family = g_strdup(known->family);
        }
        i++;
    }
}

void panel_enrol(Panel *panel) {
    for (guint i = 0; i < panel->players->len; i++) {
        PanelPlayer *player = panel_player(panel, i), *first = panel_player(panel, 0);
        while (!rating_list_is_same_family(first->family, player->family))
            first++;
        player->rated.family = first < player ? first->rated.family : panel->families++;
        g_array_append_val(panel->calibration->players, player->rated);
        panel->calibration->models += player->is_model;
    }
}

static void split_families(Panel *panel) {
    panel->is_one_kind = true;
    for (guint i = 0; i < panel->players->len; i++) {
        PanelPlayer *player = panel_player(panel, i);
        g_free(player->family);
        player->family = g_strdup(player->name);
        player->rated.family = g_array_index(panel->calibration->players, RatedPlayer, i).family =
            i;
    }
    panel->families = panel->players->len;
}

static int by_elo(gconstpointer first, gconstpointer second) {
    const PanelPlayer *a = first, *b = second;
    int order = (a->rated.elo > b->rated.elo) - (a->rated.elo < b->rated.elo);
    return order ? order : strcmp(a->name, b->name);
}

bool panel_rate(Panel *panel, RatingList *list, GError **error) {
    panel->games = list->games;
    if (list->games > 0 && !rate_by_games(panel, list, error))
        return false;
    take_ratings(panel, list);
    if (panel->players->len < PANEL_MIN_PLAYERS)
        return refuse(error, ERROR_INPUT,
                      "a calibration needs at least %d players with both a run and an Elo, not %u",
                      PANEL_MIN_PLAYERS, panel->players->len);
    g_array_sort(panel->players, by_elo);
    panel_enrol(panel);
    if (panel->families < PANEL_MIN_FAMILIES)
        split_families(panel);
    return true;
}

// Gives the players of a ladder their Elo and their families.
#include "report/ladder.h"

#include "stats/classic.h"

#include <math.h>

// The scores on v3 at which the scale agrees with the classic rating.
#define CLASSIC_FROM 0.50
#define CLASSIC_TO 0.75

// Fills `targets`, by place, with the Elo that the anchors should have on average; NaN for others.
static ZeroPoint choose_anchors(const Ladder *ladder, const Roster *roster, double *targets) {
    bool any = false;
    for (guint i = 0; i < roster->playing->len; i++) {
        targets[i] = ((const Member *)roster->playing->pdata[i])->elo;
        any |= !isnan(targets[i]);
    }
    if (any)
        return ZERO_BY_RATINGS;
    for (guint i = 0; i < ladder->entrants->len; i++) {
        const Entrant *entrant = ladder_entrant(ladder, i);
        const Member *member = roster_find(roster, entrant->name);
        double score = entrant->rung.measures[MEASURE_V3_SCORE];
        if (member && member->place >= 0 && score >= CLASSIC_FROM && score <= CLASSIC_TO) {
            targets[member->place] = classic_rating(100 * score);
            any = true;
        }
    }
    return any ? ZERO_BY_CLASSIC : ZERO_AT_WEAKEST;
}

// Replaces the given ratings of the members who have games.
static bool rate_by_games(Ladder *ladder, Roster *roster, GError **error) {
    guint players = roster->playing->len;
    Member **members = (Member **)roster->playing->pdata;
    int unlinked = elo_fit_find_unlinked(roster->encounters, players, 0);
    if (unlinked >= 0)
        return refuse(error, ERROR_INPUT,
                      "no chain of games joins '%s' to '%s'; play a match across the gap",
                      members[unlinked]->name, members[0]->name);
    g_autofree double *targets = g_new0(double, players), *elos = g_new(double, players);
    g_autofree double *errors = g_new(double, players);
    g_autofree bool *anchors = g_new(bool, players);
    ladder->zero = choose_anchors(ladder, roster, targets);
    for (guint i = 0; i < players; i++)
        anchors[i] = ladder->zero == ZERO_AT_WEAKEST || !isnan(targets[i]);
    elo_fit(roster->encounters, players, anchors, elos, errors);
    double sum = 0, count = 0, lowest = INFINITY;
    for (guint i = 0; i < players; i++) {
        sum += anchors[i] ? targets[i] : 0;
        count += anchors[i];
        lowest = fmin(lowest, elos[i]);
    }
    for (guint i = 0; i < players; i++) {
        members[i]->elo = elos[i] + (ladder->zero == ZERO_AT_WEAKEST ? -lowest : sum / count);
        members[i]->error = errors[i];
    }
    return true;
}

static void take_ratings(Ladder *ladder, const Roster *roster) {
    for (guint i = 0; i < ladder->entrants->len;) {
        Entrant *entrant = ladder_entrant(ladder, i);
        const Member *member = roster_find(roster, entrant->name);
        // A given rating is on the games' scale only if given ratings set that scale.
        if (!member || isnan(member->elo) ||
            (member->place < 0 && ladder->zero != ZERO_BY_RATINGS)) {
            g_warning("'%s' is left out: no %s under that name", entrant->name,
                      ladder->zero == ZERO_BY_RATINGS ? "games or rating" : "games");
            g_array_remove_index(ladder->entrants, i);
            continue;
        }
        entrant->rung.elo = member->elo;
        entrant->rung.error = member->error;
        entrant->games = member->games;
        if (member->family) {
            g_free(entrant->family);
            entrant->family = g_strdup(member->family);
        }
        i++;
    }
}

static void number_families(Ladder *ladder) {
    ladder->families = 0;
    for (guint i = 0; i < ladder->entrants->len; i++) {
        Entrant *entrant = ladder_entrant(ladder, i), *first = ladder_entrant(ladder, 0);
        while (g_ascii_strcasecmp(first->family, entrant->family) != 0)
            first++;
        entrant->rung.family = first < entrant ? first->rung.family : ladder->families++;
    }
}

static void split_families(Ladder *ladder) {
    g_warning("with fewer than %d families, players are left out one at a time, so the errors "
              "are too small for an unrelated player; add other engines, or see --families",
              LADDER_MIN_FAMILIES);
    for (guint i = 0; i < ladder->entrants->len; i++) {
        Entrant *entrant = ladder_entrant(ladder, i);
        g_free(entrant->family);
        entrant->family = g_strdup(entrant->name);
        entrant->rung.family = i;
    }
    ladder->families = ladder->entrants->len;
}

static int by_elo(gconstpointer first, gconstpointer second) {
    const Entrant *a = first, *b = second;
    int order = (a->rung.elo > b->rung.elo) - (a->rung.elo < b->rung.elo);
    return order ? order : strcmp(a->name, b->name);
}

bool ladder_rate(Ladder *ladder, Roster *roster, GError **error) {
    ladder->games = roster->games;
    if (roster->games > 0 && !rate_by_games(ladder, roster, error))
        return false;
    take_ratings(ladder, roster);
    if (ladder->entrants->len < LADDER_MIN_PLAYERS)
        return refuse(error, ERROR_INPUT,
                      "a calibration needs at least %d players with both a run and an Elo, not %u",
                      LADDER_MIN_PLAYERS, ladder->entrants->len);
    g_array_sort(ladder->entrants, by_elo);
    number_families(ladder);
    if (ladder->families < LADDER_MIN_FAMILIES)
        split_families(ladder);
    for (guint i = 0; i < ladder->entrants->len; i++) {
        g_array_append_val(ladder->calibration->rungs, ladder_entrant(ladder, i)->rung);
        ladder->calibration->models += ladder_entrant(ladder, i)->is_model;
    }
    return true;
}

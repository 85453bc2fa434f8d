// All players are first fitted together. Each is then rated by the likelihood of its own results
// against those opponents, which stays true for lopsided scores, and the opponents' uncertainty is
// added.
#include "stats/games/anchored.h"

#include "stats/games/elo_fit.h"

#include <math.h>

enum { REACH_ELO = 100000 };

typedef struct {
    guint players;
    const double *anchors;
    GArray *encounters; // Encounter, with games and points multiplied by `weight`
    double weight;      // how many tosses of a coin a game is worth
    // Whether a chain of players, each of whom took points from the next, leads from the player to
    // an anchor, and from an anchor to the player.
    bool *has_floor, *has_ceiling;
    double *elos, *inherited; // by the joint fit; the standard error that is the opponents' fault
} Field;

// Draws and paired openings make results vary less than tosses of a coin. This is the ratio of the
// variances, drawn towards 1 by as much as eight even games would.
static double dispersion(const GArray *pairings) {
    double seen = 2, of_coin = 2;
    for (guint i = 0; i < pairings->len; i++) {
        ScoreMoments moments =
            match_score_moments(&g_array_index(pairings, ScoredPairing, i).score);
        if (moments.observations < 2)
            continue;
        seen += moments.squares;
        of_coin +=
            moments.games * moments.mean * (1 - moments.mean) * (1 - 1 / moments.observations);
    }
    return seen / of_coin;
}

static GArray *encounters_of(const GArray *pairings, double weight) {
    GArray *encounters = g_array_new(FALSE, FALSE, sizeof(Encounter));
    for (guint i = 0; i < pairings->len; i++) {
        const ScoredPairing *pairing = &g_array_index(pairings, ScoredPairing, i);
        ScoreMoments moments = match_score_moments(&pairing->score);
        Encounter met = {{pairing->players[0], pairing->players[1]},
                         weight * moments.games,
                         weight * moments.games * moments.mean};
        if (met.games > 0)
            g_array_append_val(encounters, met);
    }
    return encounters;
}

static double points_of(const Encounter *met, int side) {
    return side == 0 ? met->points : met->games - met->points;
}

static bool *bounded_players(const Field *field, bool from_below) {
    bool *bounded = g_new(bool, field->players);
    for (guint i = 0; i < field->players; i++)
        bounded[i] = !isnan(field->anchors[i]);
    for (bool grew = true; grew;) {
        grew = false;
        for (guint i = 0; i < field->encounters->len; i++) {
            const Encounter *met = &g_array_index(field->encounters, Encounter, i);
            for (int side = 0; side < 2; side++)
                if (!bounded[met->players[side]] && bounded[met->players[!side]] &&
                    points_of(met, from_below ? side : !side) > 0)
                    grew = bounded[met->players[side]] = true;
        }
    }
    return bounded;
}

static bool is_placed(const Field *field, guint player) {
    return field->has_floor[player] || field->has_ceiling[player];
}

// In the joint fit all anchors are one player, number 0, whose games carry the anchor's Elo as a
// head start.
static bool fit_together(Field *field) {
    g_autofree guint *numbers = g_new0(guint, field->players);
    guint count = 1;
    double start = 0; // some anchor's Elo
    for (guint i = 0; i < field->players; i++)
        start = isnan(field->anchors[i]) ? start : field->anchors[i];
    for (guint i = 0; i < field->players; i++) {
        bool is_anchor = !isnan(field->anchors[i]);
        field->elos[i] = is_anchor ? field->anchors[i] : start;
        numbers[i] = !is_anchor && is_placed(field, i) ? count++ : 0;
    }
    g_autoptr(GArray) merged = g_array_new(FALSE, FALSE, sizeof(Encounter));
    for (guint i = 0; i < field->encounters->len; i++) {
        const Encounter *met = &g_array_index(field->encounters, Encounter, i);
        guint a = met->players[0], b = met->players[1];
        Encounter renumbered = {
            {numbers[a], numbers[b]}, met->games, met->points, field->elos[a] - field->elos[b]};
        if (numbers[a] != numbers[b] && is_placed(field, a) && is_placed(field, b))
            g_array_append_val(merged, renumbered);
    }
    g_autofree bool *is_anchor = g_new0(bool, count);
    is_anchor[0] = true;
    g_autofree FittedElo *fitted =
        count <= ELO_FIT_MAX_PLAYERS ? elo_fit(merged, count, is_anchor) : NULL;
    if (!fitted)
        return false;
    for (guint i = 0; i < field->players; i++) {
        field->elos[i] += fitted[numbers[i]].elo;
        field->inherited[i] = fitted[numbers[i]].inherited;
    }
    return true;
}

// A player's games, each with the opponent's Elo as a negative head start.
static GArray *own_encounters(const Field *field, guint player) {
    GArray *own = g_array_new(FALSE, FALSE, sizeof(Encounter));
    for (guint i = 0; i < field->encounters->len; i++) {
        const Encounter *met = &g_array_index(field->encounters, Encounter, i);
        for (int side = 0; side < 2; side++) {
            guint opponent = met->players[!side];
            Encounter seen = {{0}, met->games, points_of(met, side), -field->elos[opponent]};
            if (met->players[side] == player && is_placed(field, opponent))
                g_array_append_val(own, seen);
        }
    }
    return own;
}

// The points taken less those that `elo` expects.
static double surplus(const void *encounters, double elo) {
    const GArray *own = encounters;
    double sum = 0;
    for (guint i = 0; i < own->len; i++) {
        const Encounter *met = &g_array_index(own, Encounter, i);
        sum += met->points - met->games * logistic((elo + met->head_start) / ELO_PER_LOGIT);
    }
    return sum;
}

static double log_likelihood(const void *encounters, double elo) {
    const GArray *own = encounters;
    double sum = 0;
    for (guint i = 0; i < own->len; i++) {
        const Encounter *met = &g_array_index(own, Encounter, i);
        double logit = (elo + met->head_start) / ELO_PER_LOGIT;
        sum += points_of(met, 0) * log_logistic(logit) + points_of(met, 1) * log_logistic(-logit);
    }
    return sum;
}

static Interval performance(const GArray *own, double weight) {
    // When every game ends alike, the likelihood is itself the probability of a tail.
    double tail = weight * log(0.025);
    if (surplus(own, REACH_ELO) >= 0)
        return (Interval){INFINITY, crossing(log_likelihood, own, tail, REACH_ELO, -REACH_ELO),
                          INFINITY};
    if (surplus(own, -REACH_ELO) < 1e-9)
        return (Interval){-INFINITY, -INFINITY,
                          crossing(log_likelihood, own, tail, -REACH_ELO, REACH_ELO)};
    double elo = crossing(surplus, own, 0, -REACH_ELO, REACH_ELO);
    double level = log_likelihood(own, elo) - Z_95 * Z_95 / 2;
    return (Interval){elo, crossing(log_likelihood, own, level, elo, -REACH_ELO),
                      crossing(log_likelihood, own, level, elo, REACH_ELO)};
}

static Interval rating_of(const Field *field, guint player) {
    double anchor = field->anchors[player];
    if (!isnan(anchor))
        return (Interval){anchor, anchor, anchor};
    if (!is_placed(field, player))
        return (Interval){NAN, -INFINITY, INFINITY};
    g_autoptr(GArray) own = own_encounters(field, player);
    double inherited = Z_95 * field->inherited[player];
    Interval rating = interval_widened(performance(own, field->weight), inherited, inherited);
    if (!field->has_floor[player])
        rating.value = rating.low = -INFINITY;
    if (!field->has_ceiling[player])
        rating.value = rating.high = INFINITY;
    return isfinite(rating.low) || isfinite(rating.high) ? rating
                                                         : (Interval){NAN, -INFINITY, INFINITY};
}

Interval *anchored_ratings(const GArray *pairings, const double *anchors, guint players) {
    double weight = 1 / dispersion(pairings);
    g_autoptr(GArray) encounters = encounters_of(pairings, weight);
    g_autofree double *elos = g_new0(double, players), *inherited = g_new0(double, players);
    Field field = {players, anchors, encounters, weight, .elos = elos, .inherited = inherited};
    g_autofree bool *has_floor = bounded_players(&field, true);
    g_autofree bool *has_ceiling = bounded_players(&field, false);
    field.has_floor = has_floor;
    field.has_ceiling = has_ceiling;
    bool is_fitted = fit_together(&field);
    Interval *ratings = g_new(Interval, players);
    for (guint i = 0; i < players; i++)
        ratings[i] = is_fitted || !isnan(anchors[i]) ? rating_of(&field, i)
                                                     : (Interval){NAN, -INFINITY, INFINITY};
    return ratings;
}

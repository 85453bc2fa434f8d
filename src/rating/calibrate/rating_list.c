#include "rating/calibrate/rating_list.h"

#include "base/csv/file.h"

#include <math.h>

#define MAX_ELO 10000
#define MAX_GAMES 100000000

static const CsvLayout totals_layout = {
    (const char *[]){"player|name", "opponent", "wins", "draws", "losses", NULL}, 0x1f};
static const CsvLayout ratings_layout = {
    (const char *[]){"name|player|engine", "elo|rating", "error", "family", NULL}, 0x3};
static const CsvLayout families_layout = {(const char *[]){"name|player|engine", "family", NULL},
                                          0x3};

static void known_player_free(gpointer data) {
    KnownPlayer *known = data;
    g_free(known->name);
    g_free(known->family);
    g_free(known);
}

RatingList *rating_list_new(void) {
    RatingList *list = g_new(RatingList, 1);
    *list = (RatingList){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, known_player_free),
                         g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(Encounter)),
                         g_hash_table_new(NULL, NULL)};
    return list;
}

void rating_list_free(RatingList *list) {
    if (!list)
        return;
    g_hash_table_unref(list->players);
    g_ptr_array_unref(list->playing);
    g_array_unref(list->encounters);
    g_hash_table_unref(list->pairs);
    g_free(list);
}

// An accented letter may be one code point or two, depending on the system that saved it.
static char *key_of(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    return g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
}

bool rating_list_is_same_family(const char *first, const char *second) {
    g_autofree char *a = key_of(first), *b = key_of(second);
    g_autofree char *folded_a = g_utf8_casefold(a, -1), *folded_b = g_utf8_casefold(b, -1);
    return g_str_equal(folded_a, folded_b);
}

KnownPlayer *rating_list_find(const RatingList *list, const char *name) {
    g_autofree char *key = key_of(name);
    return g_hash_table_lookup(list->players, key);
}

static KnownPlayer *enrol(RatingList *list, const char *name) {
    KnownPlayer *known = rating_list_find(list, name);
    if (known)
        return known;
    known = g_new(KnownPlayer, 1);
    *known = (KnownPlayer){g_strdup(name), .elo = NAN, .place = -1};
    g_hash_table_insert(list->players, key_of(name), known);
    return known;
}

bool rating_list_add_games(RatingList *list, const char *const *names, double games, double points,
                           GError **error) {
    guint places[2];
    if (games == 0 || enrol(list, names[0]) == enrol(list, names[1]))
        return true; // they say nothing about a difference
    for (int side = 0; side < 2; side++) {
        KnownPlayer *known = enrol(list, names[side]);
        if (known->place < 0 && list->playing->len == ELO_FIT_MAX_PLAYERS)
            return refuse(error, ERROR_INPUT, "the games have over %d players; give fewer",
                          ELO_FIT_MAX_PLAYERS);
        if (known->place < 0) {
            known->place = (int)list->playing->len;
            g_ptr_array_add(list->playing, known);
        }
        known->games += games;
        places[side] = (guint)known->place;
    }
    Encounter fresh = {{MIN(places[0], places[1]), MAX(places[0], places[1])}};
    gpointer key = GUINT_TO_POINTER(fresh.players[0] * ELO_FIT_MAX_PLAYERS + fresh.players[1]);
    if (!g_hash_table_contains(list->pairs, key)) {
        g_array_append_val(list->encounters, fresh);
        g_hash_table_insert(list->pairs, key, GUINT_TO_POINTER(list->encounters->len));
    }
    guint index = GPOINTER_TO_UINT(g_hash_table_lookup(list->pairs, key)) - 1;
    Encounter *met = &g_array_index(list->encounters, Encounter, index);
    met->games += games;
    met->points += places[0] < places[1] ? points : games - points;
    list->games += games;
    return true;
}

static bool take_totals(const CsvRow *row, void *list, GError **error) {
    g_autofree char *player = csv_text(row, 0), *opponent = csv_text(row, 1);
    int counts[3] = {0};
    for (guint i = 0; i < 3; i++)
        if (!csv_whole(row, 2 + i, 0, MAX_GAMES, &counts[i], error))
            return false;
    return rating_list_add_games(list, (const char *[]){player, opponent},
                                 counts[0] + counts[1] + counts[2], counts[0] + counts[1] / 2.0,
                                 error);
}

bool rating_list_detect_totals(const char *path) {
    return csv_file_detect(path, &totals_layout);
}

bool rating_list_read_totals(RatingList *list, const char *path, GError **error) {
    return csv_file_read(path, &totals_layout, take_totals, list, error);
}

static void set_family(KnownPlayer *known, const CsvRow *row, guint column) {
    g_autofree char *family = csv_text(row, column);
    if (!*family)
        return;
    if (known->family && !rating_list_is_same_family(known->family, family))
        csv_warn(row, "this player has been given another family before; the last counts");
    g_free(known->family);
    known->family = g_steal_pointer(&family);
}

static bool take_rating(const CsvRow *row, void *list, GError **error) {
    g_autofree char *name = csv_text(row, 0);
    KnownPlayer *known = enrol(list, name);
    double earlier = known->elo;
    set_family(known, row, 3);
    if (!csv_number(row, 1, -MAX_ELO, MAX_ELO, &known->elo, error) ||
        !csv_margin(row, 2, MAX_ELO, &known->error, error))
        return false;
    return isnan(earlier) || earlier == known->elo ||
           refuse(error, ERROR_INPUT, "%s has a second, different rating; keep one", name);
}

bool rating_list_read_ratings(RatingList *list, const char *path, GError **error) {
    return csv_file_read(path, &ratings_layout, take_rating, list, error);
}

static bool take_family(const CsvRow *row, void *list, G_GNUC_UNUSED GError **error) {
    g_autofree char *name = csv_text(row, 0);
    set_family(enrol(list, name), row, 1);
    return true;
}

bool rating_list_read_families(RatingList *list, const char *path, GError **error) {
    return csv_file_read(path, &families_layout, take_family, list, error);
}

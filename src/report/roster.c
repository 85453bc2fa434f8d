#include "report/roster.h"

#include "base/csv_file.h"
#include "store/games.h"
#include "store/run_file.h"

#include <math.h>

#define MAX_ELO 10000
#define MAX_GAMES 100000000

static const CsvLayout totals_layout = {
    (const char *[]){"player|name", "opponent", "wins", "draws", "losses", NULL}, 0x1f};
static const CsvLayout ratings_layout = {
    (const char *[]){"name|player|engine", "elo|rating", "error", "family", NULL}, 0x3};
static const CsvLayout families_layout = {(const char *[]){"name|player|engine", "family", NULL},
                                          0x3};

static void member_free(gpointer data) {
    Member *member = data;
    g_free(member->name);
    g_free(member->family);
    g_free(member);
}

Roster *roster_new(void) {
    Roster *roster = g_new(Roster, 1);
    *roster = (Roster){g_hash_table_new_full(g_str_hash, g_str_equal, NULL, member_free),
                       g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(Encounter)),
                       g_hash_table_new(NULL, NULL)};
    return roster;
}

void roster_free(Roster *roster) {
    if (!roster)
        return;
    g_hash_table_unref(roster->members);
    g_ptr_array_unref(roster->playing);
    g_array_unref(roster->encounters);
    g_hash_table_unref(roster->pairs);
    g_free(roster);
}

Member *roster_find(const Roster *roster, const char *name) {
    return g_hash_table_lookup(roster->members, name);
}

static Member *enrol(Roster *roster, const char *name) {
    Member *member = roster_find(roster, name);
    if (member)
        return member;
    member = g_new(Member, 1);
    *member = (Member){g_strdup(name), .elo = NAN, .place = -1};
    g_hash_table_insert(roster->members, member->name, member);
    return member;
}

// `points` are those of the first name.
static bool add_games(Roster *roster, const char *const *names, double games, double points,
                      GError **error) {
    guint places[2];
    if (g_str_equal(names[0], names[1]) || games == 0)
        return true; // they say nothing about a difference
    for (int side = 0; side < 2; side++) {
        Member *member = enrol(roster, names[side]);
        if (member->place < 0 && roster->playing->len == ELO_FIT_MAX_PLAYERS)
            return refuse(error, ERROR_INPUT, "the games have over %d players; give fewer",
                          ELO_FIT_MAX_PLAYERS);
        if (member->place < 0) {
            member->place = (int)roster->playing->len;
            g_ptr_array_add(roster->playing, member);
        }
        member->games += games;
        places[side] = (guint)member->place;
    }
    Encounter fresh = {{MIN(places[0], places[1]), MAX(places[0], places[1])}};
    gpointer key = GUINT_TO_POINTER(fresh.players[0] * ELO_FIT_MAX_PLAYERS + fresh.players[1]);
    if (!g_hash_table_contains(roster->pairs, key)) {
        g_array_append_val(roster->encounters, fresh);
        g_hash_table_insert(roster->pairs, key, GUINT_TO_POINTER(roster->encounters->len));
    }
    guint index = GPOINTER_TO_UINT(g_hash_table_lookup(roster->pairs, key)) - 1;
    Encounter *met = &g_array_index(roster->encounters, Encounter, index);
    met->games += games;
    met->points += places[0] < places[1] ? points : games - points;
    roster->games += games;
    return true;
}

static bool take_game(const GameRow *row, void *roster, GError **error) {
    return add_games(roster, row->names, 1, result_half_points(row->played->result, WHITE) / 2.0,
                     error);
}

static bool take_totals(const CsvRow *row, void *roster, GError **error) {
    g_autofree char *player = csv_text(row, 0), *opponent = csv_text(row, 1);
    int counts[3] = {0};
    for (guint i = 0; i < 3; i++)
        if (!csv_whole(row, 2 + i, 0, MAX_GAMES, &counts[i], error))
            return false;
    return add_games(roster, (const char *[]){player, opponent}, counts[0] + counts[1] + counts[2],
                     counts[0] + counts[1] / 2.0, error);
}

bool roster_read_games(Roster *roster, const char *path, GError **error) {
    // Telling the kinds apart takes a first look, which would use up a pipe.
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return refuse(error, ERROR_INPUT, "%s is not a plain file; save the games to one", path);
    if (!run_file_detect(path) && csv_file_detect(path, &totals_layout))
        return csv_file_read(path, &totals_layout, take_totals, roster, error);
    return games_read(path, take_game, roster, error);
}

static void set_family(Member *member, const CsvRow *row, guint column) {
    g_autofree char *family = csv_text(row, column);
    if (!*family)
        return;
    g_free(member->family);
    member->family = g_steal_pointer(&family);
}

static bool take_rating(const CsvRow *row, void *roster, GError **error) {
    g_autofree char *name = csv_text(row, 0);
    Member *member = enrol(roster, name);
    double earlier = member->elo;
    set_family(member, row, 3);
    if (!csv_number(row, 1, -MAX_ELO, MAX_ELO, &member->elo, error) ||
        !csv_number(row, 2, 0, MAX_ELO, &member->error, error))
        return false;
    return isnan(earlier) || earlier == member->elo ||
           refuse(error, ERROR_INPUT, "%s has a second, different rating; keep one", name);
}

bool roster_read_ratings(Roster *roster, const char *path, GError **error) {
    return csv_file_read(path, &ratings_layout, take_rating, roster, error);
}

static bool take_family(const CsvRow *row, void *roster, G_GNUC_UNUSED GError **error) {
    g_autofree char *name = csv_text(row, 0);
    set_family(enrol(roster, name), row, 1);
    return true;
}

bool roster_read_families(Roster *roster, const char *path, GError **error) {
    return csv_file_read(path, &families_layout, take_family, roster, error);
}

#include "match/read/roster.h"

#include "job/reader.h"
#include "match/names.h"
#include "match/settings.h"
#include "player/identity.h"

#include <math.h>

struct Roster {
    GPtrArray *headers; // by file
    GHashTable *names;  // by a name that some run file has: the PlayerInfo, or NULL for several
};

// Another match may have labelled it otherwise, but a --name or an anchor makes a player its own.
static bool is_same(const PlayerInfo *one, const PlayerInfo *other, bool needs_name) {
    bool is_unnamed = !one->settings.name && !other->settings.name && isnan(one->settings.elo) &&
                      isnan(other->settings.elo);
    if (!g_str_equal(one->name, other->name) && (needs_name || !is_unnamed))
        return false;
    g_autofree char *difference = player_difference(one, other);
    return !difference;
}

// Adds to `twins`, for each of the header's players, the first of all that is the same. Two players
// of one match stay two, even when a program plays itself.
static void enrol(RunHeader *header, GPtrArray *distinct, GHashTable *twins) {
    g_autoptr(GPtrArray) unmet = g_ptr_array_copy(distinct, NULL, NULL);
    for (int round = 0; round < 2; round++) {
        for (guint i = 0; i < header->players->len; i++) {
            PlayerInfo *player = &g_array_index(header->players, PlayerInfo, i);
            player->settings.clock = g_intern_string(match_clock_of(header, i));
            for (guint j = 0; j < unmet->len && !g_hash_table_contains(twins, player); j++)
                if (is_same(player, unmet->pdata[j], round == 0))
                    g_hash_table_insert(twins, player, g_ptr_array_steal_index(unmet, j));
            if (round == 1 && !g_hash_table_contains(twins, player)) {
                g_hash_table_insert(twins, player, player);
                g_ptr_array_add(distinct, player);
            }
        }
    }
}

Roster *roster_new(const char *const *paths) {
    Roster roster = {g_ptr_array_new_with_free_func((GDestroyNotify)run_header_free),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autoptr(GPtrArray) distinct = g_ptr_array_new();
    g_autoptr(GHashTable) twins = g_hash_table_new(NULL, NULL);
    for (; *paths; paths++) {
        RunHeader *header = run_file_header(*paths);
        if (header && !run_header_is(header, "match")) {
            run_header_free(header);
            header = run_part_header(*paths, PART_GAMES);
        }
        g_ptr_array_add(roster.headers, header);
        if (header)
            enrol(header, distinct, twins);
    }
    GHashTableIter each;
    PlayerInfo *player, *twin;
    void *known;
    for (g_hash_table_iter_init(&each, twins);
         g_hash_table_iter_next(&each, (void **)&player, (void **)&twin);) {
        bool is_shared =
            g_hash_table_lookup_extended(roster.names, player->name, NULL, &known) && known != twin;
        g_hash_table_insert(roster.names, g_strdup(player->name), is_shared ? NULL : twin);
    }
    match_names_make_distinct(distinct);
    for (g_hash_table_iter_init(&each, twins);
         g_hash_table_iter_next(&each, (void **)&player, (void **)&twin);) {
        char *name = g_strdup(twin->name); // the twin may be the player itself
        g_free(player->name);
        player->name = name;
    }
    return g_memdup2(&roster, sizeof roster);
}

void roster_free(Roster *roster) {
    g_ptr_array_unref(roster->headers);
    g_hash_table_unref(roster->names);
    g_free(roster);
}

const RunHeader *roster_header(const Roster *roster, guint file) {
    return roster->headers->pdata[file];
}

const char *roster_name(const Roster *roster, const char *name) {
    void *player;
    if (!g_hash_table_lookup_extended(roster->names, name, NULL, &player))
        return name;
    return player ? ((const PlayerInfo *)player)->name : NULL;
}

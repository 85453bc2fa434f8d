#include "match/names.h"

#include "base/text.h"
#include "player/identity.h"

enum { NAME_CHARACTERS = 220 }; // with a number, it still fits in a PGN tag

void match_names_make_distinct(GPtrArray *players) {
    g_auto(GStrv) words =
        players_tell_apart((const PlayerInfo *const *)players->pdata, players->len);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < players->len; i++) {
        PlayerInfo *player = players->pdata[i];
        g_autofree char *whole =
            g_strdup_printf(*words[i] ? "%s (%s)" : "%s%s", player->name, words[i]);
        g_autofree char *cut = text_excerpt(g_strstrip(whole), NAME_CHARACTERS);
        g_autofree char *base = g_utf8_normalize(cut, -1, G_NORMALIZE_NFC);
        char *name = g_strdup(*base ? base : "?");
        for (guint number = 2; g_hash_table_contains(taken, name); number++) {
            g_free(name);
            name = g_strdup_printf("%s #%u", base, number);
        }
        g_free(player->name);
        player->name = name;
        g_hash_table_add(taken, name);
    }
}

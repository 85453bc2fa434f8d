#include "match/names.h"

#include "base/text.h"
#include "player/player.h"

// The settings that decide its answers, such as "nodes 1000". They hold no secrets.
static char **phrases_of(const PlayerInfo *player) {
    g_autoptr(GStrvBuilder) phrases = g_strv_builder_new();
    if (!player_is_engine(player))
        text_list_add(phrases, "engine %s", player->settings.engine);
    for (const Option *option = NULL; (option = player_option_after(option));) {
        g_auto(GStrv) values = option_texts(option, &player->settings, "%.15g");
        for (char **value = values; option->stored == STORED_SETTING && *value; value++) {
            if (option->type == OPTION_LIST)
                g_strv_builder_add(phrases, *value);
            else
                text_list_add(phrases, "%s %s", option->name, *value);
        }
    }
    return g_strv_builder_end(phrases);
}

// Whether some player of the same name lacks the setting.
static bool sets_apart(const GPtrArray *players, const GPtrArray *phrases, const char *name,
                       const char *phrase) {
    for (guint i = 0; i < players->len; i++)
        if (g_str_equal(player_spec_at(players, i)->info.name, name) &&
            !g_strv_contains(phrases->pdata[i], phrase))
            return true;
    return false;
}

static char *labelled_name(const GPtrArray *players, const GPtrArray *phrases, guint index) {
    const char *name = player_spec_at(players, index)->info.name;
    g_autoptr(GString) label = g_string_new(NULL);
    for (char **phrase = phrases->pdata[index]; *phrase; phrase++)
        if (sets_apart(players, phrases, name, *phrase))
            g_string_append_printf(label, "%s%s", label->len ? ", " : "", *phrase);
    g_autofree char *shown = text_excerpt(label->str, 60);
    return g_strstrip(*shown ? g_strdup_printf("%s (%s)", name, shown) : g_strdup(name));
}

void match_names_make_distinct(GPtrArray *players) {
    g_autoptr(GPtrArray) phrases = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GPtrArray) labelled = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < players->len; i++)
        g_ptr_array_add(phrases, phrases_of(&player_spec_at(players, i)->info));
    for (guint i = 0; i < players->len; i++)
        g_ptr_array_add(labelled, labelled_name(players, phrases, i));
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < players->len; i++) {
        const char *base = labelled->pdata[i];
        char *name = g_strdup(*base ? base : "?");
        for (guint number = 2; g_hash_table_contains(taken, name); number++) {
            g_free(name);
            name = g_strdup_printf("%s #%u", base, number);
        }
        g_free(player_spec_at(players, i)->info.name);
        player_spec_at(players, i)->info.name = name;
        g_hash_table_add(taken, name);
    }
}

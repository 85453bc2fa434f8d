#include "run/match_names.h"

#include "base/text.h"
#include "run/lineup.h"

static bool has_setting(const json_t *setting, const json_t *value) {
    for (size_t i = 0; i < json_array_size(setting); i++)
        if (json_equal(json_array_get(setting, i), value))
            return true;
    return json_equal(setting, value);
}

// Whether some player of the same name lacks this value, or this element of a list.
static bool sets_apart(const json_t *players, const char *name, const char *key,
                       const json_t *value) {
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *other = json_array_get(players, i);
        if (g_str_equal(field_text(other, "name", ""), name) &&
            !has_setting(json_object_get(json_object_get(other, "settings"), key), value))
            return true;
    }
    return false;
}

static void add_setting(GString *label, const char *key, const json_t *value) {
    g_string_append(label, label->len ? ", " : "");
    if (!g_str_equal(key, "option"))
        g_string_append_printf(label, json_is_true(value) ? "%s" : "%s ", key);
    if (json_is_string(value))
        g_string_append(label, json_string_value(value));
    else if (json_is_number(value))
        g_string_append_printf(label, "%.15g", json_number_value(value));
}

static char *labelled_name(const json_t *players, const json_t *player) {
    const char *name = field_text(player, "name", ""), *key;
    g_autoptr(GString) label = g_string_new(NULL);
    json_t *setting;
    json_object_foreach(json_object_get(player, "settings"), key, setting) {
        bool is_list = json_is_array(setting);
        for (size_t i = 0; i < (is_list ? json_array_size(setting) : 1); i++) {
            const json_t *value = is_list ? json_array_get(setting, i) : setting;
            if (sets_apart(players, name, key, value))
                add_setting(label, key, value);
        }
    }
    g_autofree char *shown = text_excerpt(label->str, 60);
    return *shown ? g_strdup_printf("%s (%s)", name, shown) : g_strdup(name);
}

void match_names_make_distinct(GPtrArray *players) {
    // The description for run files, because it holds no secrets.
    g_autoptr(json_t) described = lineup_describe(players);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < players->len; i++) {
        PlayerSpec *spec = players->pdata[i];
        g_autofree char *base = g_strstrip(labelled_name(described, json_array_get(described, i)));
        char *name = g_strdup(*base ? base : "?");
        for (guint number = 2; g_hash_table_contains(taken, name); number++) {
            g_free(name);
            name = g_strdup_printf("%s #%u", base, number);
        }
        g_free(spec->name);
        spec->name = name;
        g_hash_table_add(taken, name);
    }
}

#include "rating/summary/namesakes.h"

#include "base/text.h"
#include "player/identity.h"

static bool are_namesakes(const PlayerInfo *first, const PlayerInfo *second) {
    return g_str_equal(first->name, second->name) &&
           g_strcmp0(first->settings.label, second->settings.label) == 0;
}

// `group` holds the Summaries of one name and label.
static void tell_group_apart(const GPtrArray *group) {
    Summary **summaries = (Summary **)group->pdata;
    g_autofree const PlayerInfo **players = g_new(const PlayerInfo *, group->len);
    for (guint i = 0; i < group->len; i++)
        players[i] = &summaries[i]->run->player;
    g_auto(GStrv) words = players_tell_apart(players, group->len);
    for (guint i = 0; i < group->len; i++) {
        const char *path = summaries[i]->run->path;
        // A run file's name says more than the hash with which the words may end.
        const char *hash = strstr(words[i], "build #");
        bool by_file = false;
        for (guint j = 0; j < group->len; j++)
            by_file |= (hash || g_str_equal(words[i], words[j])) &&
                       !g_str_equal(path, summaries[j]->run->path);
        g_autofree char *own = hash && by_file
                                   ? g_strndup(words[i], (gsize)MAX(0, hash - words[i] - 2))
                                   : g_strdup(words[i]);
        g_autofree char *label = summaries[i]->build;
        const char *parts[] = {label, own, by_file ? path : NULL};
        g_autoptr(GString) build = g_string_new(NULL);
        for (size_t j = 0; j < G_N_ELEMENTS(parts); j++)
            if (parts[j] && *parts[j])
                g_string_append_printf(build, "%s%s", build->len ? ", " : "", parts[j]);
        summaries[i]->build = build->len ? text_line(build->str) : NULL;
    }
}

void namesakes_tell_apart(Summary *const *summaries, guint count) {
    g_autofree bool *is_told = g_new0(bool, count);
    for (guint i = 0; i < count; i++) {
        g_autoptr(GPtrArray) group = g_ptr_array_new();
        for (guint j = i; j < count; j++) {
            if (is_told[j] ||
                !are_namesakes(&summaries[i]->run->player, &summaries[j]->run->player))
                continue;
            is_told[j] = true;
            g_ptr_array_add(group, summaries[j]);
        }
        if (group->len > 1)
            tell_group_apart(group);
    }
}

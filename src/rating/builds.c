#include "rating/builds.h"

#include "base/text.h"

static bool are_namesakes(const Summary *first, const Summary *second) {
    const PlayerInfo *a = &first->run->player, *b = &second->run->player;
    return g_str_equal(a->name, b->name) && g_strcmp0(a->settings.label, b->settings.label) == 0;
}

static bool shares_engine_path(Summary *const *summaries, guint count, const Summary *summary) {
    for (guint i = 0; i < count; i++)
        if (summaries[i] != summary && are_namesakes(summaries[i], summary) &&
            g_str_equal(summaries[i]->run->player.settings.engine,
                        summary->run->player.settings.engine))
            return true;
    return false;
}

void builds_tell_apart(Summary *const *summaries, guint count) {
    g_autofree bool *is_shared = g_new(bool, count);
    for (guint i = 0; i < count; i++)
        is_shared[i] = shares_engine_path(summaries, count, summaries[i]);
    for (guint i = 0; i < count; i++) {
        const RatingRun *run = summaries[i]->run;
        bool by_engine = true, by_file = false, has_namesake = false;
        for (guint j = 0; j < count; j++) {
            if (j == i || !are_namesakes(summaries[i], summaries[j]))
                continue;
            has_namesake = true;
            by_engine &= !is_shared[j];
            by_file |= !g_str_equal(run->path, summaries[j]->run->path);
        }
        if (!has_namesake || !(by_engine || by_file))
            continue;
        g_autofree char *label = summaries[i]->build,
                        *path = text_line(by_engine ? run->player.settings.engine : run->path);
        summaries[i]->build = label ? g_strjoin(", ", label, path, NULL) : g_strdup(path);
    }
}

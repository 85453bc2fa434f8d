#include "match/anchors.h"

#include "match/ranking.h"
#include "match/settings.h"

#include <math.h>

static MatchPlayer *player_called(const MatchSummary *summary, const char *name, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < summary->players->len; i++) {
        MatchPlayer *player = summary->players->pdata[i];
        if (g_str_equal(player->name, name))
            return player;
        if (names->len < 1000)
            g_string_append_printf(names, "\n  %s", player->name);
    }
    return refuse_null(error, ERROR_INPUT, "--elo: no game has a player called '%s'; they have%s",
                       name, names->str);
}

bool match_anchor(MatchSummary *summary, const char *const *assignments, GError **error) {
    if (!assignments)
        return true;
    if (summary->scale == SCALE_LADDER)
        return refuse(error, ERROR_INPUT, "games on the ladder have their scale; leave out --elo");
    g_autoptr(GHashTable) given = g_hash_table_new(NULL, NULL);
    for (; *assignments; assignments++) {
        const char *equals = strrchr(*assignments, '='); // a name may have its own
        double elo;
        if (!equals || !option_read_numbers(equals + 1, &elo, 1) || fabs(elo) > MATCH_MAX_ELO)
            return refuse(error, ERROR_INPUT,
                          "--elo takes NAME=ELO, with a number from -%d to %d, not '%s'",
                          MATCH_MAX_ELO, MATCH_MAX_ELO, *assignments);
        g_autofree char *name = g_strstrip(g_strndup(*assignments, (gsize)(equals - *assignments)));
        MatchPlayer *player = player_called(summary, name, error);
        if (!player)
            return false;
        if (!g_hash_table_add(given, player) && player->anchor != elo)
            return refuse(error, ERROR_INPUT, "--elo gives %s two ratings", name);
        player->anchor = elo;
    }
    g_ptr_array_set_size(summary->ranking, 0);
    summary->rated = NULL;
    match_rank(summary, false);
    return true;
}

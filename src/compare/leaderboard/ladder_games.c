#include "compare/leaderboard/ladder_games.h"

#include "job/reader.h"
#include "match/read/sources.h"
#include "match/settings.h"
#include "player/identity.h"

typedef struct {
    const char *path;
    RunHeader *header;
    bool is_used;
    char *objection; // why a run with the same -e did not get it; or NULL
} Ladder;

struct LadderGames {
    Ladder *all;
    guint count;
};

LadderGames *ladder_games_take(char **paths) {
    LadderGames games = {g_new0(Ladder, g_strv_length(paths))};
    char **kept = paths;
    for (; *paths; paths++) {
        g_autoptr(RunHeader) header = run_file_header(*paths);
        if (header && run_header_is(header, "match") && match_stored_in(header).is_ladder &&
            header->players->len)
            games.all[games.count++] = (Ladder){*paths, g_steal_pointer(&header)};
        else
            *kept++ = *paths;
    }
    *kept = NULL;
    return g_memdup2(&games, sizeof games);
}

void ladder_games_free(LadderGames *games) {
    for (guint i = 0; i < games->count; i++) {
        run_header_free(games->all[i].header);
        g_free(games->all[i].objection);
    }
    g_free(games->all);
    g_free(games);
}

// What sets its player apart from the run's, newly allocated; or NULL.
static char *difference_from(const Ladder *ladder, const Summary *summary, GError **error) {
    PlayerInfo player = *run_header_player(ladder->header, 0);
    player.settings.clock = match_clock_of(ladder->header, 0);
    char *difference = player_difference(&summary->run->player, &player);
    if (difference)
        return difference;
    g_autoptr(MatchSummary) games = match_summary_read(ladder->path, error);
    if (!games || !games->games || !games->rated)
        return g_strdup("it has no games yet");
    const char *version = games->rated->effort.version;
    const GPtrArray *versions = summary->effort.versions;
    return version && versions->len && version != versions->pdata[0]
               ? g_strdup_printf("the version differs (%s, then %s)",
                                 (const char *)versions->pdata[0], version)
               : NULL;
}

bool ladder_games_join(LadderGames *games, RankedRun *run, GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new(), headers = g_ptr_array_new();
    for (Ladder *ladder = games->all; ladder < games->all + games->count; ladder++) {
        g_autofree char *difference = difference_from(ladder, run->summary, error);
        if (*error)
            return false;
        if (!difference) {
            ladder->is_used = true;
            g_ptr_array_add(paths, (gpointer)ladder->path);
            g_ptr_array_add(headers, ladder->header);
        } else if (!ladder->objection &&
                   g_str_equal(run_header_player(ladder->header, 0)->settings.engine,
                               run->summary->run->player.settings.engine)) {
            ladder->objection = g_steal_pointer(&difference);
        }
    }
    g_ptr_array_add(paths, NULL);
    if (headers->len &&
        !(run->games = match_summary_pool(&(MatchSources){(const char **)paths->pdata}, error)))
        return false;
    // Only now, because players are told apart by what a setup hides.
    run->setup = setup_of(run->summary);
    for (guint i = 0; i < headers->len; i++)
        setup_add_ladder(&run->setup, headers->pdata[i]);
    return true;
}

void ladder_games_warn_of_unused(const LadderGames *games) {
    for (const Ladder *ladder = games->all; ladder < games->all + games->count; ladder++)
        if (!ladder->is_used)
            g_warning("%s is left out: %s", ladder->path,
                      ladder->objection ? ladder->objection : "its player has no run on a suite");
}

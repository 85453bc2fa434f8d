#include "match/read/sources.h"

#include "base/text.h"
#include "match/conditions.h"
#include "match/play/ladder.h"
#include "match/ranking.h"
#include "match/read/games.h"
#include "match/read/roster.h"
#include "match/settings.h"
#include "match/tally.h"
#include "stats/games/normalized.h"

#include <math.h>

typedef struct {
    MatchSummary *summary;
    Tally *tally;
    const Roster *roster;
    guint runs, ladders, gauntlets;
    double top_rung;
    bool seeks_first;         // for a test, and --first does not say
    const MatchPlayer *first; // as the games tell
    bool is_first_in_doubt;
} Pooling;

// Takes over `note`.
static void add_note(MatchSummary *summary, char *note) {
    if (g_ptr_array_find_with_equal_func(summary->notes, note, g_str_equal, NULL))
        g_free(note);
    else
        g_ptr_array_add(summary->notes, note);
}

// Run files know their first player. Without one, the rounds of all games must point to the same.
static void seek_first(Pooling *pooling, const GameRow *row) {
    if (pooling->runs && !roster_header(pooling->roster, row->file))
        return;
    const MatchPlayer *first =
        row->first == NO_FIRST ? NULL : tally_announce(pooling->tally, row->names[row->first]);
    pooling->is_first_in_doubt |= !first || (pooling->first && first != pooling->first);
    pooling->first = first;
}

// A header cannot tell that the provider has put another model behind a name.
static bool check_version(const MatchPlayer *player, const char *version, GError **error) {
    const char *earlier = player ? player->effort.version : NULL;
    return !earlier || !version || earlier == version ||
           refuse(error, ERROR_INPUT, "%s is %s here, and %s in earlier games; report them apart",
                  player->name, version, earlier);
}

static bool add_game(const GameRow *row, void *data, GError **error) {
    Pooling *pooling = data;
    if (pooling->seeks_first)
        seek_first(pooling, row);
    for (Color color = WHITE; color <= BLACK; color++)
        if (!check_version(tally_find(pooling->tally, row->names[color]),
                           row->played->sides[color].version, error))
            return false;
    tally_add(pooling->tally, row);
    return true;
}

// Of a ladder's rungs, only those that were played belong in the summary.
static void start_run(Pooling *pooling, const RunHeader *header) {
    MatchSummary *summary = pooling->summary;
    StoredMatch match = match_stored_in(header);
    for (guint i = 0; i < (match.is_ladder ? 1 : header->players->len); i++) {
        g_autofree char *name = text_line(run_header_player(header, i)->name);
        tally_announce(pooling->tally, name);
    }
    pooling->runs++;
    pooling->ladders += match.is_ladder;
    if (match.is_ladder)
        pooling->top_rung = fmax(pooling->top_rung, ladder_top(header));
    for (guint i = 0; match_stored_note(header, i); i++)
        add_note(summary, text_excerpt(match_stored_note(header, i), 400));
    if (summary->paths[1])
        return;
    summary->planned = header->tasks;
    if (!summary->sprt && sprt_plan_is_valid(&match.sprt))
        tally_test(pooling->tally, &match.sprt, true);
}

// A price applies to all of a player's tokens, so the last file's is the one that counts.
static bool finish_run(Pooling *pooling, const RunHeader *header, const char *path,
                       GError **error) {
    for (guint i = 0; i < header->players->len; i++) {
        const PlayerInfo *info = run_header_player(header, i);
        g_autofree char *name = text_line(info->name);
        MatchPlayer *player = tally_find(pooling->tally, name);
        if (!player)
            continue;
        if (!player->conditions)
            player->conditions = match_player_conditions(header, i);
        double cost = player_cost(info, &player->effort);
        player->cost = isnan(cost) ? player->cost : cost;
        double anchor = info->settings.elo;
        if (!(fabs(anchor) <= MATCH_MAX_ELO))
            continue;
        if (!isnan(player->anchor) && anchor != player->anchor)
            return refuse(error, ERROR_INPUT,
                          "%s: %s has --elo %g, and %g in an earlier file; report them apart", path,
                          name, anchor, player->anchor);
        player->anchor = anchor;
        pooling->gauntlets += !match_stored_in(header).is_ladder;
    }
    return true;
}

static bool read_files(Pooling *pooling, const char *const *paths, GError **error) {
    MatchSummary *summary = pooling->summary;
    for (guint file = 0; paths[file]; file++) {
        const RunHeader *header = roster_header(pooling->roster, file);
        g_autofree char *conditions = header ? match_conditions(header) : NULL;
        if (file == 0)
            summary->conditions = g_steal_pointer(&conditions);
        else if (g_strcmp0(conditions, summary->conditions) != 0)
            g_clear_pointer(&summary->conditions, g_free);
        if (header)
            start_run(pooling, header);
    }
    if (!games_read(paths, add_game, pooling, error))
        return false;
    for (guint file = 0; paths[file]; file++) {
        const RunHeader *header = roster_header(pooling->roster, file);
        if (header && !finish_run(pooling, header, paths[file], error))
            return false;
    }
    return true;
}

// A tournament manager that is stopped leaves a few games without their partners, and keeps them
// out of its own figures.
static void judge(Pairing *pairing) {
    MatchScore *score = &pairing->score;
    guint64 singles = score->singles[0] + score->singles[1] + score->singles[2];
    if (pairing->has_guessed_pairs && singles <= match_score_pairs(score)) {
        pairing->unpaired = singles;
        memset(score->singles, 0, sizeof score->singles);
    }
    pairing->elo = match_score_elo(score);
    pairing->normalized_elo = normalized_elo(score);
    pairing->los = 100 * normalized_los(score);
}

static void conclude(const Pooling *pooling) {
    MatchSummary *summary = pooling->summary;
    for (guint i = 0; i < summary->pairings->len; i++)
        judge(summary->pairings->pdata[i]);
    GArray *path = summary->llr_path;
    guint tested = summary->sprt ? 2 * (guint)match_score_pairs(&summary->sprt->score) : 0;
    if (path->len && g_array_index(path, LlrPoint, path->len - 1).games < tested)
        g_array_append_vals(path, &(LlrPoint){tested, summary->sprt->llr}, 1);
    match_rank(summary, pooling->ladders && !pooling->gauntlets);
    ladder_bound(summary, pooling->top_rung);
}

static bool check_answers(const MatchSources *sources, const Pooling *pooling, GError **error) {
    const MatchSummary *summary = pooling->summary;
    if (sources->first && !standing_games(&((const MatchPlayer *)summary->players->pdata[0])->all))
        return refuse(error, ERROR_INPUT, "--first: no game has a player called '%s'",
                      sources->first);
    if (!sprt_plan_is_valid(&sources->sprt))
        return true;
    if (summary->pairings->len != 1)
        return refuse(error, ERROR_INPUT,
                      "--sprt compares two players, and these games have %u pairings",
                      summary->pairings->len);
    if (!summary->llr_path->len)
        return refuse(error, ERROR_INPUT,
                      "--sprt needs openings that were played with both colours, and these games "
                      "have none");
    const Pairing *pairing = summary->pairings->pdata[0];
    return !pooling->is_first_in_doubt ||
           refuse(error, ERROR_INPUT,
                  "these games do not tell whether %s or %s is under test; name it with --first",
                  pairing->players[0]->name, pairing->players[1]->name);
}

MatchSummary *match_summary_pool(const MatchSources *sources, GError **error) {
    g_autoptr(MatchSummary) summary = match_summary_new(sources->paths);
    g_autoptr(Tally) tally = tally_new(summary);
    g_autoptr(Roster) roster = roster_new(sources->paths);
    Pooling pooling = {summary, tally, roster,
                       .seeks_first = !sources->first && sprt_plan_is_valid(&sources->sprt)};
    if (sources->first)
        tally_announce(tally, sources->first);
    if (sprt_plan_is_valid(&sources->sprt))
        tally_test(tally, &sources->sprt, false);
    if (!read_files(&pooling, sources->paths, error) || !check_answers(sources, &pooling, error))
        return NULL;
    conclude(&pooling);
    return g_steal_pointer(&summary);
}

MatchSummary *match_summary_read(const char *path, GError **error) {
    return match_summary_pool(&(MatchSources){(const char *[]){path, NULL}}, error);
}

#include "match/sources.h"

#include "base/seed.h"
#include "base/text.h"
#include "chess/fen.h"
#include "job/reader.h"
#include "match/conditions.h"
#include "match/games.h"
#include "match/ranking.h"
#include "match/settings.h"
#include "match/tally.h"
#include "os/file.h"
#include "stats/normalized.h"

#include <math.h>

typedef struct {
    MatchSummary *summary;
    Tally *tally;
    guint file;               // the one being read, from 1
    GHashTable *fingerprints; // of games, with the file that had each first; NULL for a single file
    GHashTable *setups;       // by MatchPlayer: its program and settings in the first run file
    guint repeats, ladders, gauntlets;
} Pooling;

// Takes over `note`.
static void add_note(MatchSummary *summary, char *note) {
    if (g_ptr_array_find_with_equal_func(summary->notes, note, g_str_equal, NULL))
        g_free(note);
    else
        g_ptr_array_add(summary->notes, note);
}

static guint64 fingerprint_of(const GameRow *row) {
    const Game *game = row->played->game;
    guint64 sum = seed_derive_text(seed_derive_text(0, row->names[WHITE]), row->names[BLACK]);
    sum = seed_derive_text(sum, fen_format(game_position_at(game, 0)).text);
    for (guint ply = 0; ply < game_plies(game); ply++)
        sum = seed_derive(sum, game_move_at(game, ply));
    return sum;
}

static bool add_game(const GameRow *row, void *data, G_GNUC_UNUSED GError **error) {
    Pooling *pooling = data;
    tally_add(pooling->tally, row);
    if (!pooling->fingerprints || game_plies(row->played->game) == 0)
        return true;
    guint64 fingerprint = fingerprint_of(row);
    guint file = GPOINTER_TO_UINT(g_hash_table_lookup(pooling->fingerprints, &fingerprint));
    pooling->repeats += file && file != pooling->file;
    if (!file)
        g_hash_table_insert(pooling->fingerprints, g_memdup2(&fingerprint, sizeof fingerprint),
                            GUINT_TO_POINTER(pooling->file));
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
    pooling->ladders += match.is_ladder;
    for (guint i = 0; match_stored_note(header, i); i++)
        add_note(summary, text_excerpt(match_stored_note(header, i), 400));
    if (summary->paths[1])
        return;
    summary->planned = header->tasks;
    if (!summary->sprt && sprt_plan_is_valid(&match.sprt))
        tally_test(pooling->tally, &match.sprt, true);
}

static void take_setup(Pooling *pooling, MatchPlayer *player, const RunHeader *header,
                       guint index) {
    g_autofree char *conditions = match_player_conditions(header, index);
    g_autofree char *setup =
        g_strconcat(conditions, " ", run_header_player(header, index)->sha256, NULL);
    const char *earlier = g_hash_table_lookup(pooling->setups, player);
    if (!earlier) {
        player->conditions = g_steal_pointer(&conditions);
        g_hash_table_insert(pooling->setups, player, g_steal_pointer(&setup));
    } else if (!g_str_equal(earlier, setup)) {
        g_clear_pointer(&player->conditions, g_free);
        add_note(pooling->summary,
                 g_strdup_printf("%s counts as one player, but its program or settings differ "
                                 "between the files. --name tells players apart.",
                                 player->name));
    }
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
        take_setup(pooling, player, header, i);
        player->cost = player_cost(info, (gint64)player->input_tokens,
                                   (gint64)player->cached_tokens, (gint64)player->output_tokens);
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

static bool read_file(Pooling *pooling, const char *path, GError **error) {
    MatchSummary *summary = pooling->summary;
    // games_read says what is wrong with a run file that does not open.
    g_autoptr(RunHeader) header = run_file_header(path);
    g_autofree char *conditions = header ? match_conditions(header) : NULL;
    if (pooling->file++ == 0)
        summary->conditions = g_steal_pointer(&conditions);
    else if (g_strcmp0(conditions, summary->conditions) != 0)
        g_clear_pointer(&summary->conditions, g_free);
    if (header)
        start_run(pooling, header);
    tally_start_file(pooling->tally);
    return games_read(path, add_game, pooling, error) &&
           (!header || finish_run(pooling, header, path, error));
}

static bool check_distinct(const char *const *paths, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; *paths; paths++)
        if (!g_hash_table_add(seen, file_identity(*paths)))
            return refuse(error, ERROR_INPUT, "%s is named twice; its games can count only once",
                          *paths);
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
    if (pooling->repeats)
        add_note(summary,
                 g_strdup_printf("%u of the games repeat one of an earlier file move for move, "
                                 "which makes the intervals too narrow. Give each match its own "
                                 "--seed or openings.",
                                 pooling->repeats));
    match_rank(summary, pooling->ladders && !pooling->gauntlets);
}

static bool check_answers(const MatchSources *sources, const MatchSummary *summary,
                          GError **error) {
    if (sources->first && !standing_games(&((const MatchPlayer *)summary->players->pdata[0])->all))
        return refuse(error, ERROR_INPUT, "--first: no game has a player called '%s'",
                      sources->first);
    if (!sprt_plan_is_valid(&sources->sprt))
        return true;
    if (summary->pairings->len != 1)
        return refuse(error, ERROR_INPUT,
                      "--sprt compares two players, and these games have %u pairings",
                      summary->pairings->len);
    return summary->llr_path->len ||
           refuse(error, ERROR_INPUT,
                  "--sprt needs openings that were played with both colours, and these games "
                  "have none");
}

MatchSummary *match_summary_pool(const MatchSources *sources, GError **error) {
    if (!check_distinct(sources->paths, error))
        return NULL;
    g_autoptr(MatchSummary) summary = match_summary_new(sources->paths);
    g_autoptr(Tally) tally = tally_new(summary);
    g_autoptr(GHashTable) fingerprints =
        sources->paths[1] ? g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL) : NULL;
    g_autoptr(GHashTable) setups = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Pooling pooling = {summary, tally, .fingerprints = fingerprints, .setups = setups};
    if (sources->first)
        tally_announce(tally, sources->first);
    if (sprt_plan_is_valid(&sources->sprt))
        tally_test(tally, &sources->sprt, false);
    for (const char *const *path = sources->paths; *path; path++)
        if (!read_file(&pooling, *path, error))
            return NULL;
    if (!check_answers(sources, summary, error))
        return NULL;
    conclude(&pooling);
    return g_steal_pointer(&summary);
}

MatchSummary *match_summary_read(const char *path, GError **error) {
    return match_summary_pool(&(MatchSources){(const char *[]){path, NULL}}, error);
}

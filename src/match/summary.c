#include "match/summary.h"

#include "match/read/games.h"

guint64 standing_games(const Standing *standing) {
    return standing->wins + standing->draws + standing->losses;
}

double standing_percent(const Standing *standing) {
    return 50.0 * (double)(2 * standing->wins + standing->draws) / (double)standing_games(standing);
}

double standing_draw_percent(const Standing *standing) {
    return 100.0 * (double)standing->draws / (double)standing_games(standing);
}

double standing_illegal_percent(const Standing *standing) {
    return 100.0 * (double)standing->illegal_moves /
           (double)(standing->moves + standing->illegal_moves + standing->cut_off +
                    standing->filtered);
}

double pairing_level_percent(const Pairing *pairing) {
    return 100.0 * (double)pairing->score.pairs[2] / (double)match_score_pairs(&pairing->score);
}

static void free_player(void *data) {
    MatchPlayer *player = data;
    histogram_clear(&player->all.lengths);
    histogram_clear(&player->by_color[WHITE].lengths);
    histogram_clear(&player->by_color[BLACK].lengths);
    g_free(player->name);
    g_free(player->clock);
    g_free(player->conditions);
    g_free(player);
}

static void free_pairing(void *data) {
    Pairing *pairing = data;
    histogram_clear(&pairing->sides[0].lengths);
    histogram_clear(&pairing->sides[1].lengths);
    g_free(pairing);
}

MatchSummary *match_summary_new(const char *const *paths) {
    MatchSummary *summary = g_new0(MatchSummary, 1);
    summary->paths = g_strdupv((char **)paths);
    summary->players = g_ptr_array_new_with_free_func(free_player);
    summary->pairings = g_ptr_array_new_with_free_func(free_pairing);
    summary->ranking = g_ptr_array_new();
    summary->notes = g_ptr_array_new_with_free_func(g_free);
    summary->llr_path = g_array_new(FALSE, FALSE, sizeof(LlrPoint));
    return summary;
}

void match_summary_free(MatchSummary *summary) {
    if (!summary)
        return;
    g_ptr_array_unref(summary->players);
    g_ptr_array_unref(summary->pairings);
    histogram_clear(&summary->lengths);
    for (guint i = 0; i < MATCH_LISTED_FAULTS; i++)
        g_free(summary->faults[i].message);
    g_free(summary->sprt);
    g_array_unref(summary->llr_path);
    g_ptr_array_unref(summary->ranking);
    g_ptr_array_unref(summary->notes);
    g_free(summary->conditions);
    g_strfreev(summary->paths);
    g_free(summary);
}

guint match_summary_number(const MatchSummary *summary, const GameRow *row, guint earlier) {
    return summary->paths[1] ? earlier : row->number;
}

typedef struct {
    GameRowFunc on_game;
    void *data;
    const MatchSummary *summary;
    guint games; // so far
} Replay;

static bool replay_game(const GameRow *row, void *data, GError **error) {
    Replay *replay = data;
    if (row->evidence != GAME_COUNTS || replay->games == replay->summary->games)
        return true;
    GameRow numbered = *row;
    numbered.number = match_summary_number(replay->summary, row, replay->games++);
    return replay->on_game(&numbered, replay->data, error);
}

bool match_summary_sprt_is_over(const MatchSummary *summary) {
    return summary->sprt->verdict != SPRT_UNDECIDED || summary->is_exhausted ||
           summary->games + summary->repeats >= summary->planned;
}

bool match_summary_each_game(const MatchSummary *summary, GameRowFunc on_game, void *data,
                             GError **error) {
    return games_read((const char *const *)summary->paths, replay_game,
                      &(Replay){on_game, data, summary}, error);
}

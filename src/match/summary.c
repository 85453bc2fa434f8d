#include "match/summary.h"

#include "base/text.h"
#include "job/reader.h"
#include "match/games.h"
#include "match/settings.h"

#include <math.h>

typedef struct {
    MatchSummary *summary;
    GHashTable *players;  // by name
    GHashTable *pairings; // by both indices
    GHashTable *halves;   // by pairing, pair and colour: 1 + the half points of an unmatched game
} Builder;

guint64 standing_games(const Standing *standing) {
    return standing->wins + standing->draws + standing->losses;
}

double standing_percent(const Standing *standing) {
    return 50.0 * (double)(2 * standing->wins + standing->draws) / (double)standing_games(standing);
}

double standing_illegal_percent(const Standing *standing) {
    return 100.0 * (double)standing->illegal_moves /
           (double)(standing->moves + standing->illegal_moves + standing->cut_off +
                    standing->filtered);
}

static void free_player(void *data) {
    MatchPlayer *player = data;
    histogram_clear(&player->all.lengths);
    histogram_clear(&player->by_color[WHITE].lengths);
    histogram_clear(&player->by_color[BLACK].lengths);
    g_free(player->name);
    g_free(player->clock);
    g_free(player);
}

static void free_pairing(void *data) {
    Pairing *pairing = data;
    histogram_clear(&pairing->sides[0].lengths);
    histogram_clear(&pairing->sides[1].lengths);
    g_free(pairing);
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
    g_free(summary->path);
    g_free(summary);
}

static MatchPlayer *player_named(Builder *builder, const char *name) {
    MatchPlayer *player = g_hash_table_lookup(builder->players, name);
    if (player)
        return player;
    player = g_new(MatchPlayer, 1);
    *player = (MatchPlayer){g_strdup(name), builder->summary->players->len, .cost = NAN};
    g_ptr_array_add(builder->summary->players, player);
    g_hash_table_insert(builder->players, player->name, player);
    return player;
}

// A run file's first player is the one named first; a CSV's is the one who had White first.
static Pairing *pairing_of(Builder *builder, const MatchPlayer *white, const MatchPlayer *black) {
    g_autofree char *key =
        g_strdup_printf("%u %u", MIN(white->index, black->index), MAX(white->index, black->index));
    Pairing *pairing = g_hash_table_lookup(builder->pairings, key);
    if (pairing)
        return pairing;
    bool swaps = builder->summary->planned && black->index < white->index;
    pairing = g_new(Pairing, 1);
    *pairing = (Pairing){.players = {swaps ? black : white, swaps ? white : black}};
    g_ptr_array_add(builder->summary->pairings, pairing);
    g_hash_table_insert(builder->pairings, g_steal_pointer(&key), pairing);
    return pairing;
}

static void count_side(Standing *standing, const GameRow *row, Color color) {
    guint64 *by_half_points[] = {&standing->losses, &standing->draws, &standing->wins};
    ++*by_half_points[result_half_points(row->played->result, color)];
    standing->moves += row->moves[color];
    standing->illegal_moves += (guint64)row->played->sides[color].illegal_moves;
    standing->cut_off += (guint64)row->played->sides[color].cut_off;
    standing->filtered += (guint64)row->played->sides[color].filtered;
    histogram_add(&standing->lengths, row->length);
}

static void count_player(MatchPlayer *player, const GameRow *row, Color color) {
    const SideTotals *totals = &row->played->sides[color];
    g_autofree char *clock = row->clocks[color] ? text_excerpt(row->clocks[color], 40) : NULL;
    if (standing_games(&player->all) == 0)
        player->clock = g_steal_pointer(&clock);
    else if (g_strcmp0(player->clock, clock) != 0)
        g_clear_pointer(&player->clock, g_free);
    count_side(&player->all, row, color);
    count_side(&player->by_color[color], row, color);
    player->time_ms += (guint64)totals->time_ms;
    player->input_tokens += (guint64)totals->input_tokens;
    player->cached_tokens += (guint64)totals->cached_tokens;
    player->output_tokens += (guint64)totals->output_tokens;
}

static char *half_key(const Pairing *pairing, const GameRow *row, Color color) {
    return g_strdup_printf("%p %" G_GINT64_FORMAT " %u", (void *)pairing, row->pair, color);
}

// A game counts as a single one until its partner comes. `color` is the first player's.
static void count_score(Builder *builder, Pairing *pairing, const GameRow *row, Color color) {
    int half_points = result_half_points(row->played->result, color);
    g_autofree char *partner_key = half_key(pairing, row, color_other(color));
    int partner = GPOINTER_TO_INT(g_hash_table_lookup(builder->halves, partner_key)) - 1;
    if (partner >= 0) {
        g_hash_table_remove(builder->halves, partner_key);
        pairing->score.singles[partner]--;
        pairing->score.pairs[partner + half_points]++;
        return;
    }
    pairing->score.singles[half_points]++;
    if (row->pair != NO_PAIR)
        g_hash_table_insert(builder->halves, half_key(pairing, row, color),
                            GINT_TO_POINTER(1 + half_points));
}

static bool add_game(const GameRow *row, void *data, G_GNUC_UNUSED GError **error) {
    Builder *builder = data;
    MatchSummary *summary = builder->summary;
    const PlayedGame *played = row->played;
    if (summary->sprt && summary->sprt->verdict != SPRT_UNDECIDED) {
        summary->after_verdict++;
        return true;
    }
    MatchPlayer *players[2];
    for (Color color = WHITE; color <= BLACK; color++) {
        players[color] = player_named(builder, row->names[color]);
        count_player(players[color], row, color);
    }
    Pairing *pairing = pairing_of(builder, players[WHITE], players[BLACK]);
    Color first = pairing->players[0] == players[WHITE] ? WHITE : BLACK;
    count_side(&pairing->sides[0], row, first);
    count_side(&pairing->sides[1], row, color_other(first));
    count_score(builder, pairing, row, first);
    pairing->endings[played->ending]++;
    summary->endings[played->ending]++;
    summary->games++;
    histogram_add(&summary->lengths, row->length);
    if (row->engine_fault && summary->fault_count++ < MATCH_LISTED_FAULTS)
        summary->faults[summary->fault_count - 1] = (MatchFault){
            row->number + 1, players[game_position(played->game)->turn], played_describe(played)};
    if (summary->sprt)
        sprt_add(summary->sprt, row->number, result_half_points(played->result, first));
    return true;
}

static void take_header(Builder *builder, const RunHeader *header) {
    for (guint i = 0; i < header->players->len; i++) {
        g_autofree char *name = text_line(run_header_player(header, i)->name);
        player_named(builder, name);
    }
    builder->summary->planned = header->tasks;
    SprtPlan plan = match_sprt_of(header);
    Sprt sprt = sprt_start(&plan);
    builder->summary->sprt = sprt_plan_is_valid(&plan) ? g_memdup2(&sprt, sizeof sprt) : NULL;
}

static void add_costs(Builder *builder, const RunHeader *header) {
    for (guint i = 0; i < header->players->len; i++) {
        const PlayerInfo *info = run_header_player(header, i);
        g_autofree char *name = text_line(info->name);
        MatchPlayer *player = player_named(builder, name);
        player->cost = player_cost(info, (gint64)player->input_tokens,
                                   (gint64)player->cached_tokens, (gint64)player->output_tokens);
    }
}

MatchSummary *match_summary_read(const char *path, GError **error) {
    g_autoptr(MatchSummary) summary = g_new0(MatchSummary, 1);
    summary->path = g_strdup(path);
    summary->players = g_ptr_array_new_with_free_func(free_player);
    summary->pairings = g_ptr_array_new_with_free_func(free_pairing);
    g_autoptr(GHashTable) players = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) pairings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) halves = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Builder builder = {summary, players, pairings, halves};
    // games_read says what is wrong with a run file that does not open.
    g_autoptr(RunReader) reader = run_file_detect(path) ? run_reader_open(path, NULL) : NULL;
    if (reader)
        take_header(&builder, run_reader_header(reader));
    if (!games_read(path, add_game, &builder, error))
        return NULL;
    if (reader)
        add_costs(&builder, run_reader_header(reader));
    for (guint i = 0; i < summary->pairings->len; i++) {
        Pairing *pairing = summary->pairings->pdata[i];
        pairing->elo = match_score_elo(&pairing->score);
    }
    return g_steal_pointer(&summary);
}

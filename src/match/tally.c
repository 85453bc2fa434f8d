#include "match/tally.h"

#include "base/text.h"

#include <math.h>

enum { MAX_LLR_POINTS = 256 };

struct Tally {
    MatchSummary *summary;
    GHashTable *players;  // by name
    GHashTable *pairings; // by both indices
    GHashTable *halves;   // by pairing, pair and colour: 1 + the half points of an unmatched game
    guint announced;
    bool sprt_stops;
    guint llr_stride; // in games
};

Tally *tally_new(MatchSummary *summary) {
    Tally tally = {summary, g_hash_table_new(g_str_hash, g_str_equal),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), .llr_stride = 2};
    return g_memdup2(&tally, sizeof tally);
}

void tally_free(Tally *tally) {
    g_hash_table_unref(tally->players);
    g_hash_table_unref(tally->pairings);
    g_hash_table_unref(tally->halves);
    g_free(tally);
}

MatchPlayer *tally_find(const Tally *tally, const char *name) {
    return g_hash_table_lookup(tally->players, name);
}

static MatchPlayer *player_named(Tally *tally, const char *name) {
    MatchPlayer *player = tally_find(tally, name);
    if (player)
        return player;
    player = g_new(MatchPlayer, 1);
    *player =
        (MatchPlayer){g_strdup(name), tally->summary->players->len, .cost = NAN, .anchor = NAN};
    g_ptr_array_add(tally->summary->players, player);
    g_hash_table_insert(tally->players, player->name, player);
    return player;
}

MatchPlayer *tally_announce(Tally *tally, const char *name) {
    MatchPlayer *player = player_named(tally, name);
    tally->announced = tally->summary->players->len;
    return player;
}

void tally_test(Tally *tally, const SprtPlan *plan, bool stops) {
    Sprt sprt = sprt_start(plan);
    tally->summary->sprt = g_memdup2(&sprt, sizeof sprt);
    tally->sprt_stops = stops;
}

void tally_start_file(Tally *tally) {
    g_hash_table_remove_all(tally->halves);
}

static Pairing *pairing_of(Tally *tally, const MatchPlayer *white, const MatchPlayer *black) {
    g_autofree char *key =
        g_strdup_printf("%u %u", MIN(white->index, black->index), MAX(white->index, black->index));
    Pairing *pairing = g_hash_table_lookup(tally->pairings, key);
    if (pairing)
        return pairing;
    bool swaps = black->index < MIN(white->index, tally->announced);
    pairing = g_new(Pairing, 1);
    *pairing = (Pairing){.players = {swaps ? black : white, swaps ? white : black}};
    g_ptr_array_add(tally->summary->pairings, pairing);
    g_hash_table_insert(tally->pairings, g_steal_pointer(&key), pairing);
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

// A game counts as a single one until its partner comes. `color` is the first player's. Returns the
// half points of the pair that the game completes, or -1.
static int count_score(Tally *tally, Pairing *pairing, const GameRow *row, Color color) {
    int half_points = result_half_points(row->played->result, color);
    g_autofree char *partner_key = half_key(pairing, row, color_other(color));
    int partner = GPOINTER_TO_INT(g_hash_table_lookup(tally->halves, partner_key)) - 1;
    if (partner >= 0) {
        g_hash_table_remove(tally->halves, partner_key);
        pairing->score.singles[partner]--;
        pairing->score.pairs[partner + half_points]++;
        return partner + half_points;
    }
    pairing->score.singles[half_points]++;
    if (row->pair != NO_PAIR)
        g_hash_table_insert(tally->halves, half_key(pairing, row, color),
                            GINT_TO_POINTER(1 + half_points));
    return -1;
}

// Keeps every second point whenever there are too many.
static void note_llr(Tally *tally) {
    const Sprt *sprt = tally->summary->sprt;
    GArray *path = tally->summary->llr_path;
    LlrPoint point = {2 * (guint)match_score_pairs(&sprt->score), sprt->llr};
    if (point.games != (path->len + 1) * tally->llr_stride)
        return;
    g_array_append_val(path, point);
    if (path->len < MAX_LLR_POINTS)
        return;
    for (guint i = 0; i < path->len / 2; i++)
        g_array_index(path, LlrPoint, i) = g_array_index(path, LlrPoint, 2 * i + 1);
    g_array_set_size(path, path->len / 2);
    tally->llr_stride *= 2;
}

static void count_test(Tally *tally, const GameRow *row, Color first, int pair_half_points) {
    Sprt *sprt = tally->summary->sprt;
    if (tally->sprt_stops)
        sprt_add(sprt, row->number, result_half_points(row->played->result, first));
    else if (pair_half_points >= 0)
        sprt_add_pair(sprt, pair_half_points);
    note_llr(tally);
}

void tally_add(Tally *tally, const GameRow *row) {
    MatchSummary *summary = tally->summary;
    const PlayedGame *played = row->played;
    if (tally->sprt_stops && summary->sprt->verdict != SPRT_UNDECIDED) {
        summary->after_verdict++;
        return;
    }
    MatchPlayer *players[2];
    for (Color color = WHITE; color <= BLACK; color++) {
        players[color] = player_named(tally, row->names[color]);
        count_player(players[color], row, color);
    }
    Pairing *pairing = pairing_of(tally, players[WHITE], players[BLACK]);
    Color first = pairing->players[0] == players[WHITE] ? WHITE : BLACK;
    count_side(&pairing->sides[0], row, first);
    count_side(&pairing->sides[1], row, color_other(first));
    int pair_half_points = count_score(tally, pairing, row, first);
    pairing->has_guessed_pairs |= row->is_pair_guessed;
    pairing->endings[played->ending]++;
    summary->endings[played->ending]++;
    guint number = match_summary_number(summary, row, summary->games++);
    histogram_add(&summary->lengths, row->length);
    if (row->engine_fault && summary->fault_count++ < MATCH_LISTED_FAULTS)
        summary->faults[summary->fault_count - 1] = (MatchFault){
            number + 1, players[game_position(played->game)->turn], played_describe(played)};
    if (summary->sprt)
        count_test(tally, row, first, pair_half_points);
}

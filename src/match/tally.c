#include "match/tally.h"

#include "base/seed.h"
#include "base/text.h"

#include <math.h>

enum { MAX_LLR_POINTS = 256, EXHAUSTING_REPEATS = 100 };

// A game that waits for its partner.
typedef struct {
    guint64 fingerprint;
    int half_points;
} Half;

struct Tally {
    MatchSummary *summary;
    GHashTable *players;  // by name
    GHashTable *pairings; // by both indices
    GHashTable *halves;   // by pairing, pair, opening and colour: the Half of this file
    GHashTable *singles;  // the fingerprints of the games that are in no pair
    guint file, announced, repeats_in_a_row;
    bool sprt_stops;
    guint llr_stride; // in games
};

Tally *tally_new(MatchSummary *summary) {
    Tally tally = {summary,
                   g_hash_table_new(g_str_hash, g_str_equal),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                   g_hash_table_new(NULL, NULL),
                   .llr_stride = 2};
    return g_memdup2(&tally, sizeof tally);
}

void tally_free(Tally *tally) {
    g_hash_table_unref(tally->players);
    g_hash_table_unref(tally->pairings);
    g_hash_table_unref(tally->halves);
    g_hash_table_unref(tally->singles);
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
    standing->illegal_moves += (guint64)row->played->sides[color].illegal_tries;
    standing->cut_off += (guint64)row->played->sides[color].cut_off;
    standing->filtered += (guint64)row->played->sides[color].filtered;
    histogram_add(&standing->lengths, row->length);
}

static void count_player(MatchPlayer *player, const GameRow *row, Color color) {
    g_autofree char *clock = row->clocks[color] ? text_excerpt(row->clocks[color], 40) : NULL;
    if (standing_games(&player->all) == 0)
        player->clock = g_steal_pointer(&clock);
    else if (g_strcmp0(player->clock, clock) != 0)
        g_clear_pointer(&player->clock, g_free);
    count_side(&player->all, row, color);
    count_side(&player->by_color[color], row, color);
}

// Matches that were added to one PGN file number their pairs alike.
static char *half_key(const Pairing *pairing, const GameRow *row, Color color) {
    guint64 opening = game_hash(row->played->game, row->played->opening_plies);
    return g_strdup_printf("%p %" G_GUINT64_FORMAT " %u", (void *)pairing,
                           seed_derive(opening, (guint64)row->pair), color);
}

// A game counts as a single one until its partner comes, which may be beside a repeat of it.
// `color` is the first player's. Returns the half points of the pair that it completes, or -1.
static int count_score(Tally *tally, Pairing *pairing, const GameRow *row, Color color) {
    Half own = {row->fingerprint, result_half_points(row->played->result, color)};
    if (row->evidence == GAME_COUNTS) {
        pairing->score.singles[own.half_points]++;
        g_hash_table_add(tally->singles, GSIZE_TO_POINTER(own.fingerprint));
    }
    if (row->pair == NO_PAIR ||
        !g_hash_table_contains(tally->singles, GSIZE_TO_POINTER(own.fingerprint)))
        return -1;
    g_autofree char *partner_key = half_key(pairing, row, color_other(color));
    const Half *partner = g_hash_table_lookup(tally->halves, partner_key);
    if (!partner || !g_hash_table_remove(tally->singles, GSIZE_TO_POINTER(partner->fingerprint))) {
        g_hash_table_insert(tally->halves, half_key(pairing, row, color),
                            g_memdup2(&own, sizeof own));
        return -1;
    }
    int sum = partner->half_points + own.half_points;
    pairing->score.singles[partner->half_points]--;
    pairing->score.singles[own.half_points]--;
    pairing->score.pairs[sum]++;
    g_hash_table_remove(tally->singles, GSIZE_TO_POINTER(own.fingerprint));
    g_hash_table_remove(tally->halves, partner_key);
    return sum;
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

// A match's own test takes no game after a gap, so that scheduling does not change its verdict.
static void count_test(Tally *tally, const GameRow *row, int pair_half_points) {
    Sprt *sprt = tally->summary->sprt;
    if (tally->sprt_stops && row->number != sprt->games)
        return;
    sprt->games++;
    if (pair_half_points >= 0)
        sprt_add_pair(sprt, pair_half_points);
    note_llr(tally);
}

static void count_game(MatchSummary *summary, Pairing *pairing, MatchPlayer *const players[2],
                       const GameRow *row) {
    for (Color color = WHITE; color <= BLACK; color++) {
        count_player(players[color], row, color);
        count_side(&pairing->sides[players[color] != pairing->players[0]], row, color);
    }
    pairing->has_guessed_pairs |= row->is_pair_guessed;
    pairing->endings[row->played->ending]++;
    summary->endings[row->played->ending]++;
    summary->games++;
    histogram_add(&summary->lengths, row->length);
}

void tally_add(Tally *tally, const GameRow *row) {
    MatchSummary *summary = tally->summary;
    const PlayedGame *played = row->played;
    if (tally->sprt_stops && (summary->sprt->verdict != SPRT_UNDECIDED || summary->is_exhausted)) {
        summary->after_verdict += row->evidence == GAME_COUNTS;
        return;
    }
    if (row->file != tally->file)
        g_hash_table_remove_all(tally->halves);
    tally->file = row->file;
    MatchPlayer *players[2];
    for (Color color = WHITE; color <= BLACK; color++) {
        players[color] = player_named(tally, row->names[color]);
        if (row->evidence == GAME_COPY)
            continue;
        effort_add(&players[color]->effort, &played->sides[color]);
        players[color]->time_ms += played->time_ms[color];
    }
    bool is_repeat = row->evidence == GAME_REPEAT || row->evidence == GAME_COPY;
    if (row->engine_fault && !is_repeat && summary->fault_count++ < MATCH_LISTED_FAULTS)
        summary->faults[summary->fault_count - 1] =
            (MatchFault){match_summary_number(summary, row, summary->games) + 1,
                         players[game_position(played->game)->turn], played_describe(played)};
    if (row->evidence == GAME_VOID)
        return;
    summary->repeats += is_repeat;
    tally->repeats_in_a_row = is_repeat ? tally->repeats_in_a_row + 1 : 0;
    summary->is_exhausted = tally->repeats_in_a_row >= EXHAUSTING_REPEATS;
    Pairing *pairing = pairing_of(tally, players[WHITE], players[BLACK]);
    if (!is_repeat)
        count_game(summary, pairing, players, row);
    int pair_half_points =
        count_score(tally, pairing, row, pairing->players[0] == players[WHITE] ? WHITE : BLACK);
    if (summary->sprt)
        count_test(tally, row, pair_half_points);
}

#include "match/read/pgn_pairs.h"

#include "base/seed.h"

enum { OPENING_PLIES = 16 };

// Fastchess gives the two games of an opening one round, and others the rounds "7.1" and "7.2".
// Cute Chess with -repeat counts a round for each game.
typedef enum { ROUND_FOR_PAIR, ROUND_FOR_GAME, NUMBERINGS } Numbering;

typedef struct {
    guint64 groups[NUMBERINGS]; // what partners share: players, start position and round
    Move opening[OPENING_PLIES];
    guint64 hash;
    guint number;
    bool is_swapped; // the names are not in alphabetical order
} GameEntry;

struct PgnPairs {
    GArray *entries;
    GArray *pairs; // gint64, by number
};

PgnPairs *pgn_pairs_new(void) {
    PgnPairs pairs = {g_array_new(FALSE, FALSE, sizeof(GameEntry)),
                      g_array_new(FALSE, FALSE, sizeof(gint64))};
    return g_memdup2(&pairs, sizeof pairs);
}

void pgn_pairs_free(PgnPairs *pairs) {
    g_array_unref(pairs->entries);
    g_array_unref(pairs->pairs);
    g_free(pairs);
}

bool pgn_pairs_add(const GameRow *row, void *data, G_GNUC_UNUSED GError **error) {
    PgnPairs *pairs = data;
    const Game *game = row->played->game;
    guint plies = game_plies(game);
    guint64 round = g_ascii_strtoull(row->round, NULL, 10);
    g_array_append_val(pairs->pairs, row->pair);
    if (row->pair != NO_PAIR || (!plies && !g_ascii_isdigit(*row->round)))
        return true;
    GameEntry entry = {.hash = seed_derive(game_hash(game, plies), row->played->result),
                       .number = row->number,
                       .is_swapped = strcmp(row->names[WHITE], row->names[BLACK]) > 0};
    for (guint ply = 0; ply < MIN(plies, OPENING_PLIES); ply++)
        entry.opening[ply] = game_move_at(game, ply);
    guint64 meeting = seed_derive_text(game_hash(game, 0), row->names[entry.is_swapped]);
    meeting = seed_derive_text(meeting, row->names[!entry.is_swapped]);
    Position initial = position_initial();
    Move lead = position_equal(game_position_at(game, 0), &initial) ? entry.opening[0] : MOVE_NONE;
    entry.groups[ROUND_FOR_PAIR] = seed_derive(meeting, round);
    entry.groups[ROUND_FOR_GAME] = seed_derive(meeting + lead, (round + 1) / 2);
    g_array_append_val(pairs->entries, entry);
    return true;
}

// In a group of more than two, games of one opening come to stand together.
static int by_group(gconstpointer first, gconstpointer second, void *numbering) {
    const GameEntry *a = first, *b = second;
    guint64 left = a->groups[GPOINTER_TO_INT(numbering)],
            right = b->groups[GPOINTER_TO_INT(numbering)];
    if (left != right)
        return left < right ? -1 : 1;
    int order = memcmp(a->opening, b->opening, sizeof a->opening);
    return order                ? order
           : a->hash != b->hash ? (a->hash < b->hash ? -1 : 1)
                                : a->is_swapped - b->is_swapped;
}

// Returns the number of pairs.
static guint pair_up(PgnPairs *pairs, Numbering numbering) {
    g_array_sort_with_data(pairs->entries, by_group, GINT_TO_POINTER(numbering));
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    gint64 *found = (gint64 *)(void *)pairs->pairs->data;
    guint count = 0;
    for (guint i = 0; i < pairs->entries->len; i++) {
        GameEntry *entry = &g_array_index(pairs->entries, GameEntry, i);
        const GameEntry *last = waiting->len ? waiting->pdata[waiting->len - 1] : NULL;
        found[entry->number] = NO_PAIR;
        if (last && last->groups[numbering] == entry->groups[numbering] &&
            last->is_swapped != entry->is_swapped) {
            found[entry->number] = found[last->number] =
                (gint64)(seed_derive(entry->groups[numbering] + entry->hash, count++) >> 2);
            g_ptr_array_remove_index(waiting, waiting->len - 1);
        } else {
            g_ptr_array_add(waiting, entry);
        }
    }
    return count;
}

void pgn_pairs_settle(PgnPairs *pairs) {
    guint by_game = pair_up(pairs, ROUND_FOR_GAME);
    if (2 * pair_up(pairs, ROUND_FOR_PAIR) < by_game)
        pair_up(pairs, ROUND_FOR_GAME);
}

gint64 pgn_pairs_find(const PgnPairs *pairs, guint number) {
    return number < pairs->pairs->len ? g_array_index(pairs->pairs, gint64, number) : NO_PAIR;
}

// Finds the pairs of games in another program's PGN, whatever the order of the games.
#pragma once

#include "match/game_row.h"

typedef struct PgnPairs PgnPairs;

PgnPairs *pgn_pairs_new(void);
void pgn_pairs_free(PgnPairs *pairs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PgnPairs, pgn_pairs_free)

// A GameRowFunc for each of the file's games in turn.
bool pgn_pairs_add(const GameRow *row, void *pairs, GError **error);
void pgn_pairs_settle(PgnPairs *pairs);
// Then gives the `pair` of a row.
gint64 pgn_pairs_find(const PgnPairs *pairs, guint number);

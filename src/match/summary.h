// What a set of games comes to: by player, by pairing and in all. Its size does not depend on the
// number of games.
#pragma once

#include "chess/played.h"
#include "stats/histogram.h"
#include "stats/sprt.h"

enum { MATCH_LISTED_FAULTS = 20 };

// Some games from one player's side.
typedef struct {
    guint64 wins, draws, losses;
    guint64 moves, illegal_moves, cut_off, filtered;
    Histogram lengths; // in moves
} Standing;

typedef struct {
    char *name;
    guint index; // in MatchSummary.players
    char *clock; // as in PGN; NULL without one, and when its games differ in it
    Standing all, by_color[2];
    guint64 time_ms, input_tokens, cached_tokens, output_tokens;
    double cost; // see player_cost
} MatchPlayer;

typedef struct {
    const MatchPlayer *players[2];
    Standing sides[2];
    MatchScore score; // the first player's
    EloDifference elo;
    guint64 endings[ENDING_COUNT];
} Pairing;

typedef struct {
    guint game; // from 1
    const MatchPlayer *player;
    char *message;
} MatchFault;

typedef struct {
    char *path;
    guint games;
    guint planned;       // by a run file, all shards together; 0 for a CSV
    guint after_verdict; // games that were under way when the SPRT decided: they count nowhere
    GPtrArray *players;  // MatchPlayer, in the order of the command line or of first appearance
    GPtrArray *pairings; // Pairing
    guint64 endings[ENDING_COUNT];
    Histogram lengths;
    guint fault_count; // games that an engine ended by a crash, a hang or an illegal move
    MatchFault faults[MATCH_LISTED_FAULTS]; // the first of them
    Sprt *sprt;                             // or NULL
} MatchSummary;

// `path` is a match's run file or a games CSV.
MatchSummary *match_summary_read(const char *path, GError **error);
void match_summary_free(MatchSummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MatchSummary, match_summary_free)

guint64 standing_games(const Standing *standing);
// The share of the points, and of the tries that were illegal; NaN when there were none.
double standing_percent(const Standing *standing);
double standing_illegal_percent(const Standing *standing);

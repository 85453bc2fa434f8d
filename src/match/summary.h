// What a set of games comes to: by player, by pairing and in all. Its size does not depend on the
// number of games.
#pragma once

#include "match/game_row.h"
#include "stats/games/anchored.h"
#include "stats/games/sprt.h"
#include "stats/histogram.h"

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
    char
        *conditions; // its limits and options; NULL when unknown, and when its files differ in them
    Standing all, by_color[2];
    Effort effort;
    gint64 time_ms;
    double cost;     // see player_cost
    double anchor;   // its --elo, or NaN
    Interval rating; // on the summary's scale, if that has one
    bool is_fixed;   // its rating is given, not measured
} MatchPlayer;

typedef struct {
    const MatchPlayer *players[2];
    Standing sides[2];
    MatchScore score;       // the first player's
    bool has_guessed_pairs; // see GameRow
    guint64 unpaired;       // games that `score` leaves out, because their partners are missing
    Interval elo, normalized_elo;
    double los; // in percent
    guint64 endings[ENDING_COUNT];
} Pairing;

typedef struct {
    guint game; // from 1
    const MatchPlayer *player;
    char *message;
} MatchFault;

// What the ratings of a summary are measured from.
typedef enum { SCALE_NONE, SCALE_FIRST_PLAYER, SCALE_ANCHORS, SCALE_LADDER } Scale;

typedef struct {
    guint games;
    double llr;
} LlrPoint;

typedef struct {
    char **paths;
    char *conditions; // openings and rules; NULL when unknown, and when the files differ in them
    GPtrArray *notes; // sentences on what makes the figures less sure than they look
    guint games;
    guint repeats;       // further games, which count nowhere
    bool is_exhausted;   // the last games have all been repeats
    guint planned;       // by a single run file, all shards together; else 0
    guint after_verdict; // games that were under way when the SPRT decided: they count nowhere
    GPtrArray *players;  // MatchPlayer, in the order of the command line or of first appearance
    GPtrArray *pairings; // Pairing
    guint64 endings[ENDING_COUNT];
    Histogram lengths;
    guint fault_count; // games that an engine ended by a crash, a hang or an illegal move
    MatchFault faults[MATCH_LISTED_FAULTS]; // the first of them
    Sprt *sprt;                             // or NULL
    GArray *llr_path; // LlrPoint: a few hundred at most, evenly spaced, and the last
    Scale scale;
    GPtrArray *ranking; // MatchPlayer: those that played, best first; empty without a scale
    // With anchors or on the ladder, the first player that has no --elo, and the margin that its
    // games leave; else NULL.
    const MatchPlayer *rated;
    double precision;
} MatchSummary;

// Without games yet: see match/read/sources.h.
MatchSummary *match_summary_new(const char *const *paths);
void match_summary_free(MatchSummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MatchSummary, match_summary_free)

// The number, from 0, of a game that follows `earlier` others: several files are numbered through.
guint match_summary_number(const MatchSummary *summary, const GameRow *row, guint earlier);
// Whether its test has a verdict, or can get no further games.
bool match_summary_sprt_is_over(const MatchSummary *summary);
// Reads the games that the summary counts again, because it keeps none.
bool match_summary_each_game(const MatchSummary *summary, GameRowFunc on_game, void *data,
                             GError **error);

guint64 standing_games(const Standing *standing);
// The share of the points, of the games that were drawn, and of the tries that were illegal; NaN
// when there were none.
double standing_percent(const Standing *standing);
double standing_draw_percent(const Standing *standing);
double standing_illegal_percent(const Standing *standing);
// The share of the pairs of games that ended 1-1; NaN when there were none.
double pairing_level_percent(const Pairing *pairing);

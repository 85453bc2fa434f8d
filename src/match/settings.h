// What decides a match's games, and how its run file keeps that.
#pragma once

#include "job/header.h"
#include "match/play/book.h"
#include "match/play/rules.h"
#include "stats/games/sprt.h"

enum { MATCH_MAX_ELO = 10000 };

typedef struct {
    GPtrArray *players;    // PlayerSpec, at least two; those of one name get names that differ
    bool round_robin;      // all play all; else the first plays each of the others
    guint games;           // for each pairing; 0 for the default
    BookRequest openings;  // without a path for the default
    const Book *book;      // set by match_run
    guint random_plies;    // after the book's moves
    bool has_random_plies; // they were given
    guint64 seed;
    Rules rules;      // with clocks only when all players have the same
    SprtPlan sprt;    // the test of the first of two players, if match_has_sprt
    bool is_ladder;   // the first player meets the others as match/play/climb.h chooses, `games` in
                      // all
    double precision; // at which a ladder stops, or 0
    char **notes;     // owned, or NULL: sentences for the report
} MatchSettings;

static inline bool match_has_sprt(const MatchSettings *settings) {
    return sprt_plan_is_valid(&settings->sprt);
}

// `players` holds PlayerSettings. Where only one time control is named, wherever it stands, all get
// it. Fails when several are named and a player has none.
bool match_share_clock(GArray *players, GError **error);
// Without time odds, makes the players' clock one of the rules, which is where run files keep it.
void match_settle_clock(MatchSettings *settings);
// Whether two of the players would play the same game again from the same opening of the book.
bool match_can_repeat(const MatchSettings *settings);
// The rules of a game between two of the players, who are given by colour.
Rules match_rules(const MatchSettings *settings, const guint players[2]);

// New references: the plan of a RunHeader, one part of it, and its `about`, which may be NULL.
json_t *match_plan_json(const MatchSettings *settings);
json_t *sprt_plan_json(const SprtPlan *plan);
json_t *match_about_json(const MatchSettings *settings);

// What a header tells of the settings.
typedef struct {
    guint games, random_plies;
    const char *book; // its name, borrowed; or NULL
    BookRequest openings;
    guint64 seed;
    double precision;
    Rules rules;   // without the clocks
    SprtPlan sprt; // not valid when the match had none
    bool is_ladder;
} StoredMatch;

StoredMatch match_stored_in(const RunHeader *header);
// NULL after the last. Borrowed.
const char *match_stored_note(const RunHeader *header, guint index);
// A player's time control as in PGN, or NULL. Borrowed.
const char *match_clock_of(const RunHeader *header, guint player);

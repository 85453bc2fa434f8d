// The state of a mining run: what each theme has, what waits for a deep search, and so what to do
// next. It depends only on the order in which it is told things.
#pragma once

#include "author/mine/criteria.h"
#include "suite/suite.h"

typedef struct {
    Position position;
    Move move;
    int theme;            // 1 to THEME_COUNT
    ThemeSet instead;     // if not empty, the themes of a better move that the deep search found
    const SuiteItem *old; // borrowed, when it comes from the suite being refilled; else NULL
    Answer *analysis;     // owned; set once kept
} Candidate;

typedef struct {
    guint quota;
    GPtrArray *kept; // Candidate
    GQueue waiting;  // Candidate
    guint screened;  // games screened while the theme was wanted
    guint found;     // candidates from them
} ThemeCandidates;

typedef struct {
    ThemeCandidates themes[THEME_COUNT + 1]; // by theme number
    GHashTable *seen;                        // a set of Position: excluded or found before
} Candidates;

// For how many of the next games each theme is wanted; `games` is the largest.
typedef struct {
    guint games;
    guint by_theme[THEME_COUNT + 1];
    ThemeSet scarce; // those of which few games have given a candidate
} Round;

Candidates *candidates_new(void);
void candidates_free(Candidates *candidates);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Candidates, candidates_free)

// Excludes a position from the suite. False when it was excluded already.
bool candidates_exclude(Candidates *candidates, const Position *position);
// Queues a candidate under the one of `themes` that needs it most, unless it is excluded.
void candidates_offer(Candidates *candidates, const Position *position, Move move, ThemeSet themes);
// Takes over `candidate`, under the emptiest of the themes that it fits.
void candidates_keep(Candidates *candidates, Candidate *candidate);

// No games when enough candidates wait. Counts the games as screened. When `games_are_few`, a theme
// that is short of candidates lets none of them pass unsearched.
Round candidates_plan_round(Candidates *candidates, bool games_are_few);
// The candidates to search now: no more than would fill each theme. The caller owns the Candidates.
GPtrArray *candidates_take_batch(Candidates *candidates);

typedef struct {
    guint kept, waiting, quota;
} CandidateTotals;

CandidateTotals candidates_totals(const Candidates *candidates);

void candidate_free(Candidate *candidate);

// The state of a mining run: what each theme has, what waits for a deep search, and so what to do
// next. It depends only on the order in which it is told things.
#pragma once

#include "run/mine_criteria.h"

typedef struct {
    Position position;
    Move move;
    int theme;        // 1 to 15
    const char *id;   // borrowed, when it comes from the suite being refilled; else NULL
    Answer *analysis; // owned; set once kept
} Find;

typedef struct {
    guint quota;
    GPtrArray *kept; // Find
    GQueue waiting;  // Find
    guint screened;  // games screened while the theme was wanted
    guint found;     // candidates from them
} Shelf;

typedef struct {
    Shelf shelves[STS_THEME_COUNT + 1]; // by theme number
    GHashTable *seen;                   // a set of Position: excluded or found before
} Ledger;

// For how many of the next games each theme is wanted; `games` is the largest.
typedef struct {
    guint games;
    guint by_theme[STS_THEME_COUNT + 1];
    ThemeSet scarce; // those of which few games have given a candidate
} Demand;

Ledger *ledger_new(void);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

// Bars a position from the suite. False when it was barred already.
bool ledger_bar(Ledger *ledger, const Position *position);
// Queues a candidate under the one of `themes` that needs it most, unless it is barred.
void ledger_offer(Ledger *ledger, const Position *position, Move move, ThemeSet themes);
// Takes over `find`.
void ledger_keep(Ledger *ledger, Find *find);

// No games when enough candidates wait. Counts the games as screened. When `games_are_few`, a theme
// that is short of candidates lets none of them pass unsearched.
Demand ledger_take_demand(Ledger *ledger, bool games_are_few);
// The candidates to search now: no more than would fill each theme. The caller owns the Finds.
GPtrArray *ledger_take_batch(Ledger *ledger);

guint ledger_kept(const Ledger *ledger);
guint ledger_quota(const Ledger *ledger);

void find_free(Find *find);

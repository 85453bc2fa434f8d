// What is known about players apart from their runs: games, given ratings and families. Players
// are told apart by name.
#pragma once

#include "base/error.h"
#include "stats/elo_fit.h"

typedef struct {
    char *name;
    char *family;      // or NULL
    double elo, error; // as given; `elo` is NaN when it was not
    int place;         // its number in the encounters, or -1 without games
    double games;
} Member;

typedef struct {
    GHashTable *members; // name to Member
    GPtrArray *playing;  // Member, by place
    GArray *encounters;  // Encounter
    GHashTable *pairs;   // two places to an index into `encounters`, from 1
    double games;
} Roster;

Roster *roster_new(void);
void roster_free(Roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roster, roster_free)

// A match's run file, a CSV of games, or a CSV of player, opponent, wins, draws and losses.
bool roster_read_games(Roster *roster, const char *path, GError **error);
// A CSV of name and elo, and perhaps error and family.
bool roster_read_ratings(Roster *roster, const char *path, GError **error);
// A CSV of name and family.
bool roster_read_families(Roster *roster, const char *path, GError **error);

// NULL when no file named it.
Member *roster_find(const Roster *roster, const char *name);

// What is known about players apart from their runs: games, given ratings and families. Players
// are told apart by name.
#pragma once

#include "base/error.h"
#include "stats/games/elo_fit.h"

typedef struct {
    char *name;
    char *family;      // or NULL
    double elo, error; // as given; `elo` is NaN when it was not
    int place;         // its number in the encounters, or -1 without games
    double games;
} KnownPlayer;

typedef struct {
    GHashTable *players; // name to KnownPlayer
    GPtrArray *playing;  // KnownPlayer, by place
    GArray *encounters;  // Encounter
    GHashTable *pairs;   // two places to an index into `encounters`, from 1
    double games;
} RatingList;

RatingList *rating_list_new(void);
void rating_list_free(RatingList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RatingList, rating_list_free)

// `points` are those of the first name.
bool rating_list_add_games(RatingList *list, const char *const *names, double games, double points,
                           GError **error);
// A CSV of player, opponent, wins, draws and losses.
bool rating_list_detect_totals(const char *path);
bool rating_list_read_totals(RatingList *list, const char *path, GError **error);
// A CSV of name and elo, and perhaps error and family.
bool rating_list_read_ratings(RatingList *list, const char *path, GError **error);
// A CSV of name and family.
bool rating_list_read_families(RatingList *list, const char *path, GError **error);

// Whatever their letter case and Unicode form.
bool rating_list_is_same_family(const char *first, const char *second);
// NULL when no file named it.
KnownPlayer *rating_list_find(const RatingList *list, const char *name);

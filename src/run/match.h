// The job that plays a match. Its kind is "match"; store/game_record.h describes a record.
#pragma once

#include "run/book.h"
#include "run/referee.h"
#include "stats/sprt.h"

typedef struct {
    GPtrArray *players; // PlayerSpec, at least two; those of one name get names that differ
    bool round_robin;   // all play all; else the first plays each of the others
    guint games;        // for each pairing
    const Book *book;
    guint random_plies; // after the book's moves
    guint64 seed;
    Rules rules;
    const SprtPlan *sprt; // NULL, or the test of the first of two players
} Match;

JobResult *match_run(const Match *match, const JobOptions *options, GError **error);

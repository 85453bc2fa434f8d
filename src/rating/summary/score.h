// What a set of results earned: in all, or by theme, puzzle tag or puzzle rating.
#pragma once

#include "rating/run/result.h"
#include "stats/puzzle_rating.h"

typedef struct {
    guint positions, answers, best; // `best` of the answers
    Share points;                   // with one entry for each position
    int scale;                      // the most points of a position
    Interval percent;
    double standard_error; // in percentage points
    double classic_share;  // on the v3 table; NaN unless every position has its points there
    double classic_rating; // likewise
    bool has_values;       // its suite has, and so the next two mean something
    Share lost, blunders;
    Share illegal;    // first tries that were not a legal move
    guint unfinished; // those that were cut off or filtered instead
    // What a report leads with, in percent: the mean loss if it has values, or else the score.
    Interval headline;
} Score;

typedef struct {
    Theme theme; // or a tag or a band of ratings
    Score score;
} GroupScore;

// `results` hold Result, in task order.
Score score_of(const GPtrArray *results, bool has_values);
// From 0 to 1, and more is better: all but the loss if it has values, or else the score.
Interval score_level(const Score *score);
// What the headline would be if the same positions had earned `percent` of their points.
double score_headline_at(const Score *score, double percent);
// New arrays of GroupScore, for the groups that have results.
GArray *scores_by_theme(const GPtrArray *results, const Suite *suite);
GArray *scores_by_tag(const GPtrArray *results);
GArray *scores_by_rating(const GPtrArray *results);
// Of those that are rated puzzles, whose number `*count` gets.
Interval score_as_puzzle_rating(const GPtrArray *results, guint *count);
// The percentage that random moves would earn on average.
double score_of_random_mover(const GPtrArray *results);

// Of the headline.
static inline const char *score_title(const Score *score) {
    return score->has_values ? "Loss" : "Score";
}

static inline const char *score_of_no_move(const Score *score) {
    return score->has_values ? "counted as the worst move" : "scored as 0";
}

static inline const GroupScore *group_at(const GArray *groups, guint index) {
    return &g_array_index(groups, GroupScore, index);
}

// The ladder: opponents of known Elo, its rungs. They are built in up to about 2100. Stockfish
// plays those above, if its version has been measured.
#pragma once

#include "job/job.h"
#include "match/settings.h"
#include "match/summary.h"

// The standard error of a rating that no number of games removes: the rungs' Elo is measured, and
// some opponents suit a player better than others.
enum { LADDER_ERROR = 50 };

// Appends the rungs, weakest first, to the match's one player, and gives the match the rules that
// they were rated under. A run that is resumed keeps the rungs that it started with.
bool ladder_set_up(MatchSettings *settings, const JobOptions *options, GError **error);

// The Elo of a run's highest rung. Infinite for a run of 2.0, which keeps the rating that it had.
double ladder_top(const RunHeader *header);
// Wins against weaker players tell little, so a rating above `top` becomes a bound, with a note.
void ladder_bound(MatchSummary *summary, double top);

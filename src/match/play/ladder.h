// The ladder: built-in opponents of known Elo, its rungs, from below `random` to full Stockfish.
#pragma once

#include "match/settings.h"

// The standard error of a rating that no number of games removes: the rungs' Elo is measured, and
// some opponents suit a player better than others.
enum { LADDER_ERROR = 50 };

// Appends the rungs, weakest first, to the match's one player, and gives the match the rules that
// they were rated under. Stockfish plays the highest, if its version has been measured.
bool ladder_set_up(MatchSettings *settings, GError **error);

// Themes as rules on a position and its best move. A move may fit several, or none.
#pragma once

#include "chess/position.h"
#include "suite/themes/names.h"

// Bit n stands for theme n, from 1.
typedef unsigned ThemeSet;

static inline ThemeSet theme_bit(int number) {
    return 1U << number;
}

// The 15 themes of STS that the legal `move` fits.
ThemeSet theme_rules_match(const Position *position, Move move);
// Those of them of which it is a clear example: what mining asks for.
ThemeSet theme_rules_typical(const Position *position, Move move);
// The themes that STS lacks, from THEME_ENDGAME to THEME_COUNT, that it fits.
ThemeSet extra_themes_match(const Position *position, Move move);

// The rule of theme `number` in one sentence. Static.
const char *theme_rule_text(int number);

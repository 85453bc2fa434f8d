// The themes that STS lacks, as rules on a position and its best move.
#pragma once

#include "suite/themes/sts.h"

// Those from THEME_ENDGAME to THEME_COUNT that the legal `move` fits.
ThemeSet extra_themes_match(const Position *position, Move move);

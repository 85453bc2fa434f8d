// Which theme an EPD id or a Lichess puzzle's tags stand for.
#pragma once

#include <glib.h>

enum {
    STS_THEME_COUNT = 15,
    // Mining numbers the extra themes after those of STS.
    THEME_ENDGAME,
    THEME_KING_ATTACK,
    THEME_KING_DEFENCE,
    THEME_PASSED_PAWN,
    THEME_TACTIC,
    THEME_COUNT = THEME_TACTIC,
};

// `number` is from 1 to THEME_COUNT.
const char *theme_title(int number);
// The STS theme of an id like "STS(v7.0) …", "Undermine.001" or "Mine(v7.1) TITLE.001"; else 0.
int theme_sts_number(const char *id);
// The title of the extra theme in an id like "Mine(v16.1) Endgames.001"; else NULL. Static.
const char *theme_extra_title(const char *id);
// How much of `id` is left without its running number: 3 for "WAC.001".
size_t theme_prefix_length(const char *id);
// The extra theme of an id, else the id without its running number; newly allocated. NULL when
// nothing is left, or for an STS theme.
char *theme_group(const char *id);
// The most telling motif among `tags`, or "other". Static.
const char *theme_of_tags(const char *tags);

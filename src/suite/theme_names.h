// Which theme an EPD id or a Lichess puzzle's tags stand for.
#pragma once

#include <glib.h>

enum { STS_THEME_COUNT = 15 };

// `number` is from 1 to STS_THEME_COUNT.
const char *theme_sts_title(int number);
// The STS theme of an id like "STS(v7.0) …", "Undermine.001" or "Mine(v7.1) TITLE.001"; else 0.
int theme_sts_number(const char *id);
// How much of `id` is left without its running number: 3 for "WAC.001".
size_t theme_prefix_length(const char *id);
// The most telling motif among `tags`, or "other". Static.
const char *theme_of_tags(const char *tags);

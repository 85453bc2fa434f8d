// The renderers of a listing, which is an array of PromptedPosition, and of what a reply to one
// earns.
#pragma once

#include "rating/offline/positions.h"
#include "rating/offline/reward.h"

#include <stdio.h>

void listing_print_text(FILE *stream, const GArray *listing);
void listing_print_json(FILE *stream, const Suite *suite, const GArray *listing);
// Its positions alone, as JSON Lines.
void listing_print_lines(FILE *stream, const GArray *listing);

// These two print one line of JSON.
void reward_print(FILE *stream, const Reward *reward);
void reward_print_error(FILE *stream, const char *message);

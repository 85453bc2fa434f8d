// What a review adds around the ratings of its players.
#pragma once

#include "rating/review/runs.h"
#include "rating/summary/summary.h"

#include <stdio.h>

// Who valued how many games.
void review_print_head(FILE *stream, const Review *review);
// Its report, or one line if it made few of the moves.
void review_print_player(FILE *stream, const Review *review, const Summary *summary);
// The head, with `players`, which it takes over.
json_t *review_to_json(const Review *review, json_t *players);
// An OutputWriter of a Review: its blunders as EPD, player by player.
bool review_write_blunders(FILE *stream, const void *review, GError **error);

// The parts of a rating report for a suite of values.
#pragma once

#include "base/fields.h"
#include "rating/summary/summary.h"

#include <stdio.h>

// The blunder rate and the illegal first tries, as lines of the headline.
void loss_print_rates(FILE *stream, const Score *score);
// The kinds of blunder, the worst ones, and the loss by theme.
void loss_print_details(FILE *stream, const Summary *summary);

// These add nulls on other suites.
void loss_add_figures(json_t *json, const Score *score);
void loss_add_blunders(json_t *json, const Summary *summary);

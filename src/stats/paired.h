// The difference between two players' shares of the points on the same positions.
//
// `gains` is a Share of the second player's points less the first's. Its values and intervals run
// from -1 to 1.
#pragma once

#include "stats/share.h"

#include <glib.h>
#include <stdbool.h>

#define PAIRED_ALPHA 0.05

typedef struct {
    double alpha;    // the chance of calling equal players different
    bool sequential; // that chance covers a look after every position
    bool by_loss;    // the points are values, of which even a blunder loses only a part
} PairedTest;

typedef enum { PAIRED_INCONCLUSIVE, PAIRED_BETTER, PAIRED_WORSE } PairedVerdict;

// How many standard errors the difference is from zero.
double paired_z(const Share *gains);
// The differences that the test does not reject.
Interval paired_interval(const Share *gains, PairedTest test);
// Inconclusive unless the interval of the second player's lead leaves out zero.
PairedVerdict paired_verdict_of(Interval lead);
PairedVerdict paired_verdict(const Share *gains, PairedTest test);
// The true difference that a run of this size and spread finds four times in five.
double paired_detectable(const Share *gains, PairedTest test);
const char *paired_verdict_name(PairedVerdict verdict);

// The sequential test of a run. It takes the complete pairs from the start of the run, so where it
// stops does not depend on scheduling. All but the last two start as zeros.
typedef struct {
    Share gains; // of the positions taken so far
    guint tasks; // taken so far
    double gain; // in the position under way
    bool decided;
    guint epochs; // 0 means 1
    bool by_loss;
} PairedSequence;

// Even tasks are the first player's and odd ones the second's, `epochs` of each for a position.
// They come in their order, and none counts after a gap or a verdict.
void paired_sequence_add(PairedSequence *sequence, guint task, int points, int max_points);

#include "run/reference_time.h"

#include "chess/moves.h"

#include <math.h>
#include <time.h>

enum { ROUNDS = 5, DEPTH = 5, FLOOR_MS = 50 };

// The original's own benchmark chose about 73 ms on a core where Stockfish 15.1's `bench` searches
// 1.06 million nodes a second. On such a core, one round here takes ANCHOR_ROUND_MS.
static const double ANCHOR_TIME_MS = 73, ANCHOR_ROUND_MS = 148;

static double thread_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int reference_time_ms(void) {
    Position start = position_initial();
    double fastest = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double began = thread_milliseconds();
        moves_perft(&start, DEPTH);
        fastest = fmin(fastest, thread_milliseconds() - began);
    }
    return (int)fmax(FLOOR_MS, round(ANCHOR_TIME_MS * fastest / ANCHOR_ROUND_MS));
}

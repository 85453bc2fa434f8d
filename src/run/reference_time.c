#include "run/reference_time.h"

#include "chess/moves.h"
#include "os/machine.h"

#include <math.h>

enum { ROUNDS = 5, DEPTH = 5, FLOOR_MS = 50 };

// The original's own benchmark chose about 73 ms on a core where Stockfish 15.1's `bench` searches
// 1.06 million nodes a second. On such a core, one round here takes ANCHOR_ROUND_MS.
static const double ANCHOR_TIME_MS = 73, ANCHOR_ROUND_MS = 148;

int reference_time_ms(void) {
    Position start = position_initial();
    double fastest = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double began = machine_thread_ms();
        moves_perft(&start, DEPTH);
        fastest = fmin(fastest, machine_thread_ms() - began);
    }
    return (int)fmax(FLOOR_MS, round(ANCHOR_TIME_MS * fastest / ANCHOR_ROUND_MS));
}

#include "rating/reference_time.h"

#include "chess/moves.h"
#include "job/reader.h"
#include "job/run_path.h"
#include "os/machine.h"
#include "rating/run.h"

#include <math.h>

enum { ROUNDS = 5, DEPTH = 5, FLOOR_MS = 50 };

// The original's own benchmark chose about 73 ms on a core where Stockfish 15.1's `bench` searches
// 1.06 million nodes a second. On such a core, one round here takes ANCHOR_ROUND_MS.
static const double ANCHOR_TIME_MS = 73, ANCHOR_ROUND_MS = 148;

static int measured_time(void) {
    Position start = position_initial();
    double fastest = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double began = machine_thread_ms();
        moves_perft(&start, DEPTH);
        fastest = fmin(fastest, machine_thread_ms() - began);
    }
    return (int)fmax(FLOOR_MS, round(ANCHOR_TIME_MS * fastest / ANCHOR_ROUND_MS));
}

gint64 reference_time_stored(const JobOptions *options) {
    if (!options->resume)
        return 0;
    g_autofree char *path = options->path ? g_strdup(options->path) : run_path_newest("rate");
    g_autoptr(RunReader) reader = path ? run_reader_open(path, NULL) : NULL;
    if (!reader)
        return 0;
    RatingPlan plan = rating_plan_of(run_reader_header(reader));
    suite_free(plan.suite);
    return plan.has_reference_time || plan.is_ccrl
               ? run_header_player(run_reader_header(reader), 0)->settings.movetime
               : 0;
}

bool reference_time_choose(const JobOptions *options, gint64 *movetime_ms, GError **error) {
    gint64 stored = reference_time_stored(options);
    *movetime_ms = stored > 0 ? stored : measured_time();
    return options->shard.count <= 1 ||
           refuse(error, ERROR_INPUT,
                  "shards need one time, and --getrating measures it anew: give each --movetime %d",
                  (int)*movetime_ms);
}

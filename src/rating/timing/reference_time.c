#include "rating/timing/reference_time.h"

#include "os/machine.h"
#include "rating/run/run.h"
#include "rating/timing/speed.h"

#include <math.h>

enum { SAMPLES = 5, SAMPLE_MS = 50, FLOOR_MS = 50 };

// The original's own benchmark chose about 73 ms on a core where Stockfish 15.1's `bench` searches
// 1.06 million nodes a second. Such a core has ANCHOR_SPEED.
static const double ANCHOR_TIME_MS = 73, ANCHOR_SPEED = 27000;

static int measured_time(void) {
    double fastest = 0;
    for (int i = 0; i < SAMPLES; i++)
        fastest = fmax(fastest, speed_by_clock(machine_thread_ms, SAMPLE_MS));
    return (int)fmax(FLOOR_MS, round(ANCHOR_TIME_MS * ANCHOR_SPEED / fastest));
}

static bool has_same_choice(const RunHeader *stored, const void *data) {
    const RateSettings *settings = data;
    RatingPlan plan = rating_plan_of(stored);
    suite_free(plan.suite);
    return plan.has_reference_time == settings->plan.has_reference_time &&
           plan.is_ccrl == settings->plan.is_ccrl &&
           g_strcmp0(player_sha256(run_header_player(stored, 0)),
                     player_sha256(&player_spec_at(settings->players, 0)->info)) == 0;
}

gint64 reference_time_stored(const RateSettings *settings, const JobOptions *options) {
    g_autoptr(RunHeader) stored = job_to_resume(options, "rate", has_same_choice, settings, NULL);
    return stored && has_same_choice(stored, settings)
               ? run_header_player(stored, 0)->settings.movetime
               : 0;
}

bool reference_time_choose(const RateSettings *settings, const JobOptions *options,
                           gint64 *movetime_ms, GError **error) {
    gint64 stored = reference_time_stored(settings, options);
    *movetime_ms = stored > 0 ? stored : measured_time();
    return options->shard.count <= 1 ||
           refuse(error, ERROR_INPUT,
                  "shards need one time, and --getrating measures it anew: give each --movetime %d",
                  (int)*movetime_ms);
}

#include "rating/timing/ccrl_trial.h"

#include "rating/timing/ccrl_standard.h"
#include "rating/timing/speed.h"
#include "stats/numeric.h"

#include <math.h>

// A longer time would take over two minutes on two cores.
enum { LONGEST_MS = 300 };
enum { ROUNDS = 6, POSITIONS = 7 };
// The time used may be off by this share, for which the estimate is then corrected.
#define CLOSE_ENOUGH 0.05
// An engine that stays off by this factor gets a try on a clock.
#define FAR_OFF 3.0
// One search of this many standard times is enough to show that too much was asked.
#define RUNAWAY 8.0
// Some engines take the time for a move as their clock, but none spends a smaller part of it.
#define MOST_ASKED 64.0

typedef struct {
    double asked, used; // in milliseconds
    bool by_clock;
} Timing;

typedef struct {
    Player *player;
    const Suite *suite;
    double wanted;
} TimeTrial;

static double miss_of(const TimeTrial *trial, Timing timing) {
    return fabs(log(timing.used / trial->wanted));
}

// Sets the median time used. That is 0 after a fault: an engine that holds back more time than it
// was given may search for ever.
static bool try_time(const TimeTrial *trial, Timing *timing, GError **error) {
    double times[POSITIONS];
    for (guint i = 0; i < POSITIONS; i++) {
        const SuiteItem *item = suite_item(trial->suite, i * trial->suite->items->len / POSITIONS);
        g_autoptr(Game) game = game_new(&item->position);
        Request request = {
            .game = game, .limit = {.movetime_ms = (gint64)timing->asked}, .new_game = true};
        g_autoptr(Answer) answer = player_play(trial->player, &request, error);
        if (!answer)
            return false;
        timing->by_clock = answer->by_clock;
        timing->used = times[i] = answer->move ? (double)answer->time_us / 1000 : 0;
        if (!answer->move || timing->used > RUNAWAY * trial->wanted)
            return true;
    }
    timing->used = median_sorting(times, POSITIONS);
    return true;
}

// Engines hold time back by subtracting or by dividing. Between a time that is too short and one
// that is too long, a straight line follows either.
static double next_try(Timing under, Timing over, double wanted) {
    if (over.asked == 0)
        return fmax(under.asked + wanted - under.used,
                    under.asked * fmin(3, wanted / fmax(under.used, 1)));
    return under.asked +
           (over.asked - under.asked) * (wanted - under.used) / (over.used - under.used);
}

static bool find_best(const TimeTrial *trial, Timing *best, GError **error) {
    Timing under = {0}, over = {0}, tried = {round(trial->wanted)};
    *best = tried;
    for (int i = 0; i < ROUNDS && miss_of(trial, *best) > CLOSE_ENOUGH; i++) {
        if (!try_time(trial, &tried, error))
            return false;
        if (i == 0 || miss_of(trial, tried) < miss_of(trial, *best))
            *best = tried;
        *(tried.used < trial->wanted ? &under : &over) = tried;
        tried.asked = ceil(fmin(next_try(under, over, trial->wanted), MOST_ASKED * trial->wanted));
    }
    return true;
}

bool ccrl_choose_time(PlayerSpec *engine, const Suite *suite, guint workers, gint64 *movetime_ms,
                      GError **error) {
    g_autoptr(Player) player = player_new(engine);
    TimeTrial trial = {player, suite, fmin(CCRL_WORK / speed_of_threads(workers), LONGEST_MS)};
    Timing best, on_clock;
    if (!find_best(&trial, &best, error))
        return false;
    if (miss_of(&trial, best) > log(FAR_OFF) && !best.by_clock) {
        player_spec_set_by_clock(engine, true);
        if (!find_best(&trial, &on_clock, error))
            return false;
        if (miss_of(&trial, on_clock) < log(FAR_OFF))
            best = on_clock;
        player_spec_set_by_clock(engine, best.by_clock);
    }
    *movetime_ms = (gint64)best.asked;
    return true;
}

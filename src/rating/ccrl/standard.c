#include "rating/ccrl/standard.h"

#include "rating/ccrl/speed.h"
#include "stats/histogram.h"

#include <math.h>

// Engines keep a shorter time badly, and a longer one would take over two minutes on two cores.
enum { SHORTEST_MS = 15, LONGEST_MS = 140 };
enum { TRIAL_ROUNDS = 8, TRIAL_POSITIONS = 7 };
// The time used may be off by this share, for which the estimate is then corrected.
#define CLOSE_ENOUGH 0.1

static bool refuse_option(const char *name, const char *standard, GError **error) {
    return refuse(error, ERROR_INPUT, "--ccrl rates an engine %s: leave out %s", standard, name);
}

static bool check_settings(const PlayerSettings *settings, GError **error) {
    if (settings->threads > 1)
        return refuse_option("-t", "on one thread", error);
    if (!isnan(settings->random_moves))
        return refuse_option("--random-moves", "by its own moves", error);
    const char *limit = settings->stop_when_solved             ? "--stop-when-solved"
                        : settings->movetime                   ? "--movetime"
                        : settings->nodes                      ? "--nodes"
                        : settings->depth                      ? "--depth"
                        : settings->xboard.st > 0              ? "--st"
                        : settings->xboard.tc                  ? "--tc"
                        : settings->xboard.mps != OPTION_UNSET ? "--mps"
                                                               : NULL;
    return !limit || refuse_option(limit, "at a time that it chooses for this machine", error);
}

bool ccrl_apply(PlayerSettings *settings, GError **error) {
    if (settings->hash && settings->hash != CCRL_HASH_MB)
        return refuse_option("-h", "with a hash of 16 MB", error);
    settings->hash = CCRL_HASH_MB;
    settings->least_overhead = true;
    return check_settings(settings, error);
}

bool ccrl_check_player(const PlayerInfo *player, GError **error) {
    if (!player_is_engine(player))
        return refuse(error, ERROR_INPUT,
                      "--ccrl is for engines; rate another player with `match --ladder`");
    for (const char **option = player->settings.engine_options; option && *option; option++)
        if (g_ascii_strncasecmp(*option, "Hash=", strlen("Hash=")) == 0)
            return refuse_option("--option Hash", "with a hash of 16 MB", error);
    return player->settings.threads <= 1 ||
           refuse_option("its option for threads", "on one thread", error);
}

// The median time that `asked_ms` takes. It is 0 after a fault: an engine that holds back more
// time than it was given may search for ever.
static bool try_time(Player *player, const Suite *suite, gint64 asked_ms, double *used_ms,
                     GError **error) {
    Histogram times = {0};
    bool moves = true, works = true;
    for (guint i = 0; moves && i < TRIAL_POSITIONS; i++) {
        g_autoptr(Game) game =
            game_new(&suite_item(suite, i * suite->items->len / TRIAL_POSITIONS)->position);
        Request request = {.game = game, .limit = {.movetime_ms = asked_ms}, .new_game = true};
        g_autoptr(Answer) answer = player_play(player, &request, error);
        works = answer;
        moves = answer && answer->move;
        histogram_add(&times, moves ? (guint)answer->time_us : 0);
    }
    *used_ms = moves ? histogram_spread(&times).median / 1000 : 0;
    histogram_clear(&times);
    return works;
}

typedef struct {
    double asked, used;
} Timing;

// Engines hold time back by subtracting or by dividing. Between a time that is too short and one
// that is too long, a straight line follows either.
static double next_try(Timing under, Timing over, double wanted) {
    if (over.asked == 0)
        return fmax(under.asked + wanted - under.used,
                    under.asked * fmin(3, wanted / fmax(under.used, 1)));
    return under.asked +
           (over.asked - under.asked) * (wanted - under.used) / (over.used - under.used);
}

bool ccrl_choose_time(const PlayerSpec *engine, const Suite *suite, guint workers,
                      gint64 *movetime_ms, GError **error) {
    double wanted = fmin(fmax(CCRL_WORK / speed_of_threads(workers), SHORTEST_MS), LONGEST_MS);
    g_autoptr(Player) player = player_new(engine);
    Timing under = {0}, over = {0}, tried = {round(wanted)};
    double least_miss = INFINITY;
    *movetime_ms = (gint64)tried.asked;
    for (int i = 0; i < TRIAL_ROUNDS && least_miss > CLOSE_ENOUGH; i++) {
        if (!try_time(player, suite, (gint64)tried.asked, &tried.used, error))
            return false;
        double miss = fabs(log(tried.used / wanted));
        if (miss < least_miss) {
            least_miss = miss;
            *movetime_ms = (gint64)tried.asked;
        }
        *(tried.used < wanted ? &under : &over) = tried;
        tried.asked = fmax(1, round(next_try(under, over, wanted)));
    }
    return true;
}

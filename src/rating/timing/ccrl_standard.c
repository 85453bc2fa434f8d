#include "rating/timing/ccrl_standard.h"

#include <math.h>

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
    settings->for_ccrl = true;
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

// The odds of a point grow as the time to the power of 0.42 times the score.
double ccrl_standard_score(double score, double time_share) {
    return score / (score + (1 - score) * pow(time_share, 0.42 * score));
}

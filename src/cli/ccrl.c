#include "cli/ccrl.h"

#include "cli/options/arguments.h"
#include "os/machine.h"
#include "rating/timing/ccrl_standard.h"
#include "rating/timing/ccrl_trial.h"
#include "rating/timing/reference_time.h"

static const char *const contrary[] = {"limit",  "filter",    "maxpoint",    "shard",
                                       "epochs", "getrating", "calibration", NULL};

bool ccrl_allows(const Arguments *arguments) {
    PlayerInfo engine = {.kind = player_kind_named(arguments_player(arguments, 0)->engine),
                         .settings = *arguments_player(arguments, 0)};
    for (const char **option = engine.settings.engine_options; option && *option; option++) {
        g_autofree char *name = g_strndup(*option, strcspn(*option, "="));
        if (player_setting_behind(&engine.settings, g_strstrip(name)))
            return false;
    }
    return !arguments_given_among(arguments, contrary) && ccrl_apply(&engine.settings, NULL) &&
           ccrl_check_player(&engine, NULL);
}

bool ccrl_take_arguments(Arguments *arguments, GError **error) {
    const char *given = arguments_given_among(arguments, contrary);
    if (given)
        return refuse(error, ERROR_INPUT,
                      "--ccrl rates an engine on all of " CCRL_SUITE
                      ", under its own conditions: leave out --%s",
                      given);
    if (!arguments->suites)
        option_list_add(&arguments->suites, CCRL_SUITE);
    return arguments->players->len == 0 || ccrl_apply(arguments_player(arguments, 0), error);
}

bool ccrl_prepare(const Arguments *arguments, RateSettings *settings, GError **error) {
    PlayerSpec *engine = player_spec_at(settings->players, 0);
    const Suite *suite = settings->plan.suite;
    if (g_strcmp0(suite->published_as, CCRL_SUITE) != 0)
        return refuse(error, ERROR_INPUT, "--ccrl rates an engine on " CCRL_SUITE ": leave out -f");
    if (!ccrl_check_player(&engine->info, error))
        return false;
    settings->plan.is_ccrl = true;
    gint64 stored_ms = reference_time_stored(settings, &arguments->job), movetime_ms;
    guint workers = arguments->job.jobs ? arguments->job.jobs : machine_cores();
    // A resumed run keeps its time, but only the trial tells whether the engine needs a clock.
    if (!ccrl_choose_time(engine, suite, workers, &movetime_ms, error))
        return false;
    player_spec_default_movetime(engine, stored_ms ? stored_ms : movetime_ms);
    return true;
}

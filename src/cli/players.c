#include "cli/players.h"

#include "cli/options/no_effect.h"
#include "job/reader.h"
#include "os/command.h"

static bool is_other_provider(const char *one, const char *other) {
    return g_str_has_prefix(one, "llm:") && g_str_has_prefix(other, "llm:") &&
           g_ascii_strncasecmp(one, other, strcspn(one, "/") + 1) != 0;
}

// Options before the first -e reach every player, but a key belongs to one provider.
static bool check_key_files(const Arguments *arguments, GError **error) {
    for (guint i = 0; i < arguments->players->len; i++) {
        const PlayerSettings *player = arguments_player(arguments, i);
        for (const PlayerSettings *earlier = arguments_player(arguments, 0); earlier < player;
             earlier++)
            if (player->llm.key_file &&
                g_strcmp0(player->llm.key_file, earlier->llm.key_file) == 0 &&
                is_other_provider(player->engine, earlier->engine))
                return refuse(error, ERROR_INPUT,
                              "one --key-file would go to two providers; give it "
                              "after the -e that it belongs to");
    }
    return true;
}

// As it would be typed.
static char *limit_typed(const PlayerSettings *player) {
    for (const Option *option = NULL; (option = player_option_after(option));) {
        if (!option->is_limit || !option_is_set(option, player))
            continue;
        g_auto(GStrv) value = option_texts(option, player, "%g");
        return g_strdup_printf("--%s %s", option->name, *value);
    }
    return g_strdup("--mps");
}

// A limit that is typed last belongs to the last -e alone, and would leave the others a default.
bool players_check_limits(const Arguments *arguments, const GPtrArray *players, GError **error) {
    const JobOptions *job = &arguments->job;
    if (job->resume && (!job->path || run_file_detect(job->path)))
        return true; // the stored run has the limits
    const PlayerSettings *with = NULL, *without = NULL;
    for (guint i = 0; i < arguments->players->len; i++) {
        const PlayerSpec *player = player_spec_at(players, i);
        if (player_is_engine(&player->info) && !player->info.settings.clock)
            *(limit_is_set(&player->limit) ? &with : &without) = arguments_player(arguments, i);
    }
    if (!with || !without)
        return true;
    if (without->xboard.tc)
        return refuse(error, ERROR_INPUT,
                      "%s takes no --tc, so it has no limit; use --movetime for both engines",
                      without->engine);
    g_autofree char *limit = limit_typed(with), *first = command_quote(MIN(with, without)->engine),
                    *second = command_quote(MAX(with, without)->engine);
    return refuse(error, ERROR_INPUT,
                  "%s holds only for the -e before it, so %s has no limit.\n"
                  "For both engines:  %s -e %s -e %s\nFor each its own:  -e %s %s -e %s %s",
                  limit, without->engine, limit, first, second, first, limit, second, limit);
}

// A resumed job has the stored prices, and checks them itself.
static bool check_budget(const JobOptions *job, const GPtrArray *specs, GError **error) {
    const Budget *budget = &job->budget;
    bool has_model = false;
    for (guint i = 0; i < specs->len; i++)
        has_model |= player_calls_model(&player_spec_at(specs, i)->info);
    if (!has_model && (budget->max_cost || budget->requests_per_minute))
        g_warning("--%s does nothing, since no player calls a model",
                  budget->max_cost ? "max-cost" : "requests-per-minute");
    return job->resume || players_check_budget(specs, budget, error);
}

typedef struct {
    const PlayerSettings *settings;
    GError *error;
} Start;

static void *start_player(void *data) {
    Start *start = data;
    return player_spec_new(start->settings, &start->error);
}

// Two engines start at once, unless that could disturb a timed trial, or the order of a log.
static bool may_start_together(const Arguments *arguments) {
    bool may = arguments->players->len == 2;
    for (guint i = 0; may && i < 2; i++) {
        const PlayerSettings *settings = arguments_player(arguments, i);
        bool has_only_clock = settings->clock && !settings->movetime && !settings->xboard.st;
        may = player_kind_named(settings->engine) == PLAYER_UCI && !settings->log_file &&
              (has_only_clock || player_settings_are_untimed(settings));
    }
    return may;
}

static GPtrArray *start_players(const Arguments *arguments, GError **error) {
    g_autoptr(GPtrArray) specs = g_ptr_array_new_with_free_func((GDestroyNotify)player_spec_free);
    guint count = arguments->players->len;
    Start last = {may_start_together(arguments) ? arguments_player(arguments, --count) : NULL};
    GThread *beside = last.settings ? g_thread_new("start", start_player, &last) : NULL;
    bool has_all = true;
    for (guint i = 0; has_all && i < count; i++) {
        g_ptr_array_add(specs, player_spec_new(arguments_player(arguments, i), error));
        has_all = specs->pdata[i];
    }
    if (beside)
        g_ptr_array_add(specs, g_thread_join(beside));
    if (last.error)
        g_propagate_error(has_all ? error : NULL, last.error);
    return has_all && !last.error ? g_steal_pointer(&specs) : NULL;
}

static GPtrArray *prepare_players(const Arguments *arguments, guint least, guint most,
                                  GError **error) {
    guint count = arguments->players->len;
    if (count == 0 && least == 1)
        return refuse_null(error, ERROR_INPUT, "name the player with -e, such as -e stockfish%s",
                           arguments->job.resume ? "; --resume needs the whole first command" : "");
    if (count < least || count > most)
        return refuse_null(error, ERROR_INPUT, "this command takes %s %u -e, not %u%s",
                           least == most   ? "exactly"
                           : count < least ? "at least"
                                           : "at most",
                           count < least ? least : most, count,
                           most == 1 ? "; run it once for each player" : "");
    if (!check_key_files(arguments, error))
        return NULL;
    g_autoptr(GPtrArray) specs = start_players(arguments, error);
    if (!specs)
        return NULL;
    no_effect_check_players(arguments, specs);
    return check_budget(&arguments->job, specs, error) ? g_steal_pointer(&specs) : NULL;
}

GPtrArray *players_named(const Arguments *arguments, guint least, guint most, GError **error) {
    for (guint i = 0; i < arguments->players->len; i++)
        if (g_str_has_prefix(arguments_player(arguments, i)->engine, REPLIES_PREFIX))
            return refuse_null(error, ERROR_INPUT,
                               "a file of replies can answer only in rate and compare");
    return prepare_players(arguments, least, most, error);
}

GPtrArray *players_for_suite(const Arguments *arguments, guint count, GError **error) {
    g_autoptr(GPtrArray) players = prepare_players(arguments, count, count, error);
    return players && players_check_limits(arguments, players, error) ? g_steal_pointer(&players)
                                                                      : NULL;
}

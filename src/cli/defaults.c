#include "cli/defaults.h"

#include "cli/ccrl.h"
#include "cli/players.h"
#include "player/identity.h"
#include "player/replies/replies.h"
#include "suite/catalogue.h"

#define ENGINE_SUITE "fresh-v2"
// The default of 2.0 for models, whose unfinished runs and files of replies name no suite.
#define FORMER_SUITE "fresh"
// Requests cost money, and each of the others is a few minutes of thinking.
enum { MODEL_POSITIONS = 200, ENGINE_POSITIONS = 1500, ENGINE_MS = 100 };
enum { COMPARISON_POSITIONS = 6000, COMPARISON_MS = 10 };

static bool is_default_time(gint64 movetime_ms) {
    return movetime_ms == PLAYER_DEFAULT_MOVETIME_MS || movetime_ms == ENGINE_MS ||
           movetime_ms == COMPARISON_MS;
}

static bool is_default_suite(const Suite *suite) {
    return g_strcmp0(suite->published_as, DEFAULT_SUITE) == 0 ||
           g_strcmp0(suite->published_as, ENGINE_SUITE) == 0 ||
           g_strcmp0(suite->published_as, FORMER_SUITE) == 0;
}

static bool could_be_bare(const RunHeader *stored, const void *engine) {
    const PlayerSettings *player = &run_header_player(stored, 0)->settings;
    RatingPlan plan = rating_plan_of(stored);
    g_autoptr(Suite) suite = plan.suite;
    return g_str_equal(player->engine, engine) &&
           (plan.is_ccrl || (is_default_suite(suite) && is_default_time(player->movetime)));
}

bool defaults_mean_ccrl(const Arguments *arguments) {
    if (arguments->suites || arguments->players->len != 1 || !ccrl_allows(arguments))
        return false;
    g_autoptr(RunHeader) earlier = job_to_resume(&arguments->job, "rate", could_be_bare,
                                                 arguments_player(arguments, 0)->engine, NULL);
    RatingPlan plan = earlier ? rating_plan_of(earlier) : (RatingPlan){.is_ccrl = true};
    suite_free(plan.suite);
    return plan.is_ccrl;
}

static bool lacks_limit(const PlayerSpec *player) {
    return player_is_engine(&player->info) && !limit_is_set(&player->limit);
}

typedef struct {
    const Arguments *arguments;
    const GPtrArray *players;
    bool needs_same_filter;
} Wanted;

static bool has_players(const RunHeader *stored, const GPtrArray *players) {
    for (guint i = 0; stored->players->len == players->len && i < players->len; i++) {
        const PlayerInfo *was = run_header_player(stored, i);
        PlayerInfo is = player_spec_at(players, i)->info;
        if (lacks_limit(player_spec_at(players, i)))
            is.settings.movetime = was->settings.movetime;
        g_autofree char *difference = player_difference(was, &is);
        if (difference)
            return false;
    }
    return stored->players->len == players->len;
}

// A first look. The job compares the whole plan.
static bool could_resume(const RunHeader *stored, const void *data) {
    const Wanted *wanted = data;
    const Arguments *arguments = wanted->arguments;
    RatingPlan plan = rating_plan_of(stored);
    g_autoptr(Suite) suite = plan.suite;
    g_autofree char *name = arguments->suites ? g_path_get_basename(*arguments->suites) : NULL;
    bool has_suite =
        name ? g_str_has_prefix(suite->name, name) || !g_strcmp0(suite->published_as, name)
             : is_default_suite(suite);
    bool has_time = !lacks_limit(player_spec_at(wanted->players, 0)) || plan.has_reference_time ||
                    is_default_time(run_header_player(stored, 0)->settings.movetime);
    return has_suite && has_time && plan.seed == arguments->seed &&
           stored->shard.index == arguments->job.shard.index &&
           (!wanted->needs_same_filter || plan.filter == arguments->selection.filter) &&
           has_players(stored, wanted->players);
}

static void take_from_earlier(Arguments *arguments, const RunHeader *earlier, gint64 *movetime_ms) {
    RatingPlan plan = rating_plan_of(earlier);
    g_autoptr(Suite) suite = plan.suite;
    if (!arguments->suites)
        option_list_add(&arguments->suites,
                        is_default_suite(suite) ? suite->published_as : DEFAULT_SUITE);
    if (!arguments->selection.limit)
        arguments->selection.limit = plan.limit;
    if (!arguments->epochs)
        arguments->epochs = plan.epochs;
    for (guint i = 0; i < earlier->players->len; i++) {
        gint64 stored_ms = run_header_player(earlier, i)->settings.movetime;
        if (stored_ms && (i == 0 || is_default_time(stored_ms)))
            *movetime_ms = stored_ms;
    }
}

static void choose_suite(Arguments *arguments, const GPtrArray *players, gint64 *movetime_ms) {
    bool has_engine = false, has_model = false, has_whole = false;
    const char *suite = DEFAULT_SUITE;
    for (guint i = 0; i < players->len; i++) {
        const PlayerSpec *player = player_spec_at(players, i);
        has_engine |= player_is_engine(&player->info);
        has_model |= player_calls_model(&player->info);
        if (!player_is_replies(&player->info))
            continue;
        // More replies than that are for the whole suite, as `positions` lists it.
        bool is_whole = replies_count(player) > (size_t)MODEL_POSITIONS * MAX(1, arguments->epochs);
        has_whole |= is_whole;
        has_model |= !is_whole;
        // A batch spells the bracket of those ids as an underscore.
        if (replies_match(player, "Fresh(*") || replies_match(player, "Fresh_v1*"))
            suite = FORMER_SUITE;
    }
    bool for_engines = has_engine && !has_model && !has_whole;
    bool compares_engines = for_engines && players->len == 2;
    option_list_add(&arguments->suites, for_engines ? ENGINE_SUITE : suite);
    if (!arguments->selection.limit)
        arguments->selection.limit = compares_engines          ? COMPARISON_POSITIONS
                                     : for_engines             ? ENGINE_POSITIONS
                                     : has_whole && !has_model ? 0
                                                               : MODEL_POSITIONS;
    *movetime_ms = compares_engines ? COMPARISON_MS : ENGINE_MS;
}

bool defaults_prepare(Arguments *arguments, RateSettings *settings, Rescoring *scoring,
                      gint64 *movetime_ms, GError **error) {
    RatingPlan *plan = &settings->plan;
    settings->players = players_for_suite(arguments, plan->is_comparison ? 2 : 1, error);
    if (!settings->players)
        return false;
    arguments->job.keeps_size =
        !arguments->selection.limit && !arguments->selection.filter && !arguments->epochs;
    const char *kind = plan->is_comparison ? "compare" : "rate";
    g_autoptr(RunHeader) earlier = NULL;
    for (int exact = 1; !earlier && exact >= 0; exact--)
        earlier = job_to_resume(&arguments->job, kind, could_resume,
                                &(Wanted){arguments, settings->players, exact}, NULL);
    *movetime_ms = PLAYER_DEFAULT_MOVETIME_MS; // the original's, for a suite that is named
    if (earlier)
        take_from_earlier(arguments, earlier, movetime_ms);
    else if (!arguments->suites)
        choose_suite(arguments, settings->players, movetime_ms);
    if (!inputs_scoring(arguments, scoring, error))
        return false;
    plan->suite = scoring->suite;
    plan->seed = arguments->seed;
    plan->epochs = MAX(1, arguments->epochs);
    plan->limit = arguments->selection.limit;
    plan->filter = arguments->selection.filter;
    settings->near = *arguments->suites;
    settings->keeps_transcripts = arguments->html;
    return true;
}

#include "compare/baseline.h"

#include "base/pattern.h"
#include "os/command.h"
#include "player/engine/fingerprint.h"
#include "player/identity.h"
#include "rating/run/answers.h"

RatingRun *baseline_load(const char *path, const Rescoring *rescoring, bool keep_transcripts,
                         GError **error) {
    g_autoptr(GPtrArray) runs = rating_runs_load(path, rescoring->suite, keep_transcripts, error);
    if (!runs || !rating_runs_filter(runs, rescoring->filter, error))
        return NULL;
    const RatingRun *run = runs->pdata[0];
    if (run->plan.is_comparison)
        return refuse_null(error, ERROR_INPUT,
                           "%s has two players; a baseline is a run of `rate`, with one", path);
    if (!rating_run_check_begun(run, error))
        return NULL;
    if (!rating_run_is_complete(run))
        return refuse_null(error, ERROR_INPUT,
                           "the baseline %s has %u of its %u %s; finish it with --resume", path,
                           run->results->len, run->expected, rating_run_unit(run));
    return g_steal_pointer(&runs->pdata[0]);
}

static bool has_limit(const PlayerSettings *settings) {
    for (const Option *option = NULL; (option = player_option_after(option));)
        if (option->is_limit && option_is_set(option, settings))
            return true;
    return false;
}

// The index of the "NAME=VALUE" with the same name; else that of the list's end.
static guint find_assignment(const char *const *list, const char *assignment) {
    guint index = 0;
    while (list[index] &&
           g_ascii_strncasecmp(list[index], assignment, strcspn(assignment, "=") + 1) != 0)
        index++;
    return index;
}

static void lend_engine_options(const char *const *stored, PlayerSettings *settings) {
    g_autofree const char **given = g_steal_pointer(&settings->engine_options);
    for (; *stored; stored++) {
        g_autofree char *name = g_strndup(*stored, strcspn(*stored, "="));
        const gint64 *setting = player_setting_behind(settings, name);
        if (!(setting && *setting) && !(given && given[find_assignment(given, *stored)]))
            option_list_add(&settings->engine_options, *stored);
    }
    for (const char **own = given; own && *own; own++)
        option_list_add(&settings->engine_options, *own);
}

void baseline_lend_settings(const RatingRun *baseline, PlayerSettings *settings) {
    const PlayerSettings *stored = &baseline->player.settings;
    bool has_own_limit = has_limit(settings);
    settings->for_ccrl = baseline->plan.is_ccrl;
    if (stored->engine_options)
        lend_engine_options(stored->engine_options, settings);
    // A working folder belongs to its build, and the engine's options are lent one by one.
    static const char *const apart[] = {"dir", "option", NULL};
    for (const Option *option = NULL; (option = player_option_after(option));) {
        if (option->stored != STORED_SETTING || g_strv_contains(apart, option->name) ||
            option_is_set(option, settings) || (has_own_limit && option->is_limit))
            continue;
        option_copy(option, stored, settings);
    }
}

bool baseline_lend_time(const RatingRun *baseline, PlayerSpec *player, GError **error) {
    const PlayerSettings *stored = &baseline->player.settings;
    if (stored->xboard.tc && player->info.kind == PLAYER_UCI && !limit_is_set(&player->limit))
        return refuse(error, ERROR_INPUT,
                      "the baseline had --tc, which only an xboard engine takes; give --movetime");
    player_spec_default_movetime(player, PLAYER_DEFAULT_MOVETIME_MS);
    return true;
}

RatingPlan baseline_plan(const RatingRun *baseline) {
    Suite *suite = suite_without_items(baseline->plan.suite);
    for (Answers answers = {0}; answers_next(baseline->results, &answers);) {
        SuiteItem item = suite_item_copy(answers_item(&answers));
        // Records lack the number by which --resume tells one selection from another.
        item.number = position_hash(&item.position);
        g_array_append_val(suite->items, item);
    }
    return (RatingPlan){suite, baseline->plan.seed, baseline->plan.epochs};
}

// A run file may come from anywhere, so it can name a program but not tell it what to do. The
// arguments must be those that the user typed for the rival. If the program is the rival's too,
// plain words may differ, such as the name of a script.
static bool is_safe_beside(char *const *words, char *const *typed) {
    static Pattern plain = {"\\A[\\w./][\\w./=,:+@%-]*\\z"};
    if (!g_str_equal(*words, *typed))
        return !words[1] ||
               g_strv_equal((const char *const *)words + 1, (const char *const *)typed + 1);
    while (*++words)
        if (!g_strv_contains((const char *const *)typed, *words) && !pattern_occurs(&plain, *words))
            return false;
    return true;
}

PlayerSpec *baseline_revive(const RatingRun *baseline, const PlayerSpec *rival, GError **error) {
    const PlayerInfo *stored = &baseline->player;
    g_auto(GStrv) words =
        player_is_engine(stored) ? command_words(stored->settings.engine, NULL) : NULL;
    g_auto(GStrv) typed =
        player_is_engine(&rival->info) ? command_words(rival->info.settings.engine, NULL) : NULL;
    if (!words || !typed)
        return refuse_null(error, ERROR_INPUT,
                           "the baseline's engine is not there, as seen from this folder");
    if (!is_safe_beside(words, typed))
        return refuse_null(
            error, ERROR_INPUT,
            "the baseline's command has other arguments, and those are not taken from a file");
    // Such a command would start the new code twice, if a file that no hash covers was edited.
    g_autofree char *from_rival = player_difference(stored, &rival->info);
    if (!from_rival && stored->settings.dir == rival->info.settings.dir &&
        g_strv_equal((const char *const *)words, (const char *const *)typed))
        return refuse_null(error, ERROR_INPUT, "the baseline's command now starts the new engine");
    g_autofree char *digest = fingerprint_command(words, stored->settings.dir);
    g_auto(PlayerSettings) settings = player_settings_copy(&stored->settings);
    settings.for_ccrl = baseline->plan.is_ccrl;
    g_autoptr(PlayerSpec) engine =
        g_strcmp0(digest, player_sha256(stored)) == 0 ? player_spec_new(&settings, NULL) : NULL;
    g_autofree char *difference = engine ? player_difference(stored, &engine->info) : NULL;
    return engine && !difference
               ? g_steal_pointer(&engine)
               : refuse_null(error, ERROR_INPUT, "the baseline's engine has changed");
}

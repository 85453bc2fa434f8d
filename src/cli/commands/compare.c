// sts_rating compare: is the second player better than the first? Or: how has a suite changed?
#include "cli/defaults.h"
#include "cli/dry_run.h"
#include "cli/inputs.h"
#include "cli/options/arguments.h"
#include "cli/players.h"
#include "cli/show.h"
#include "cli/status.h"
#include "compare/baseline.h"
#include "job/reader.h"
#include "render/author/suite_diff.h"
#include "suite/catalogue.h"

typedef struct {
    Arguments shared;
    bool early_stop;
    gint64 games;
} CompareArguments;

static const Option compare_options[] = {
    {"games", OPTION_FIELD(CompareArguments, games), "N",
     "play at most N games, or none [four times the positions' time]", 0, 1e7,
     .heading = RUN_HEADING},
    {"early-stop", OPTION_FIELD(CompareArguments, early_stop), NULL,
     "end the positions as soon as their scores differ"},
    FAIL_ON_REGRESSION_OPTION,
    {"regressions", SHARED_FIELD(regressions), "FILE", "write the positions that got worse as EPD",
     .file = FILE_REPLACED, .reports = OF_COMPARISON, .heading = OUTPUT_HEADING},
    {"improvements", SHARED_FIELD(improvements), "FILE",
     "write the positions that got better as EPD", .file = FILE_REPLACED, .reports = OF_COMPARISON},
    MARKDOWN_OPTION("write a short comment for a pull request"),
    HTML_OPTION,
    PGN_OPTION("add the games to a PGN file"),
    FINDINGS_OPTIONS,
    CALIBRATION_OPTION,
    {0},
};

static Status compare_stored(const Arguments *arguments, GError **error) {
    char **paths = arguments->operands;
    g_auto(Rescoring) scoring = {0};
    if (!arguments_check_report(arguments, OF_COMPARISON, "stored runs", error) ||
        !inputs_rescoring(arguments, &scoring, error))
        return STATUS_OF_ERROR;
    g_autoptr(Comparison) comparison =
        comparison_load(paths[0], paths[1], &scoring, arguments->html, error);
    return conclude_comparison(arguments, comparison, NULL, NULL, error);
}

static gint64 games_given(const Arguments *arguments) {
    return ((const CompareArguments *)arguments)->games;
}

// Games cost nothing between engines. A shard has none, since their test needs every result.
static bool plan_games(const Arguments *arguments, PlayerSpec *const rivals[2], RatingPlan *plan,
                       GError **error) {
    bool can_play = rivals[0] && !arguments->job.shard.count, are_engines = true;
    for (int side = 0; can_play && side < 2; side++) {
        can_play = !player_is_replies(&rivals[side]->info);
        are_engines &= player_is_engine(&rivals[side]->info);
    }
    gint64 games =
        option_or(games_given(arguments), can_play && are_engines ? duel_default_games(plan) : 0);
    plan->games = (guint)(games + games % 2);
    return can_play || !games ||
           refuse(error, ERROR_INPUT,
                  "a shard or a file of replies can play no games; leave out --games");
}

// Takes over `baseline`, which is the first side; without one, the run has both.
static Status play_and_conclude(const Arguments *arguments, RateSettings *settings,
                                RatingRun *baseline, PlayerSpec *const rivals[2],
                                const Calibration *calibration, GError **error) {
    g_autoptr(RatingRun) first = baseline;
    if (!plan_games(arguments, rivals, &settings->plan, error))
        return STATUS_OF_ERROR;
    if (arguments->dry_run)
        return dry_run(arguments, settings, NULL, NULL, error);
    g_autoptr(GPtrArray) runs = NULL;
    g_autoptr(JobResult) positions = rate_run(settings, &arguments->job, &runs, error);
    if (!positions)
        return STATUS_OF_ERROR;
    gint64 given = games_given(arguments);
    if (option_or(given, 0) == 0 && rivals[0] && arguments->job.resume)
        settings->plan.games = duel_stored_games(positions->path);
    bool plays = given != 0 && settings->plan.games && !positions->halted;
    g_autoptr(JobResult) games =
        plays ? duel_play(rivals, &settings->plan, positions->path, arguments->job, error) : NULL;
    if (plays && !games)
        return STATUS_OF_ERROR;
    const JobResult *job = games ? games : positions;
    if (first)
        g_ptr_array_insert(runs, 0, g_steal_pointer(&first));
    ((RatingRun *)runs->pdata[1])->plan.games = settings->plan.games;
    g_autoptr(Comparison) comparison =
        comparison_new(g_steal_pointer(&runs->pdata[0]), g_steal_pointer(&runs->pdata[1]),
                       calibration, job->halted ? NULL : error);
    if (comparison || !job->halted)
        return conclude_comparison(arguments, comparison, (const PlayerSpec *const *)rivals, job,
                                   error);
    show_no_answers(arguments, job);
    return status_of_job(job, false);
}

static Status compare_players(Arguments *arguments, bool early_stop, GError **error) {
    g_auto(Rescoring) scoring = {0};
    RateSettings settings = {{.is_comparison = true, .early_stop = early_stop}};
    gint64 movetime_ms;
    bool is_prepared = defaults_prepare(arguments, &settings, &scoring, &movetime_ms, error);
    g_autoptr(GPtrArray) players = settings.players;
    if (!is_prepared)
        return STATUS_OF_ERROR;
    for (guint i = 0; i < players->len; i++)
        player_spec_default_movetime(players->pdata[i], movetime_ms);
    return play_and_conclude(arguments, &settings, NULL, (PlayerSpec **)players->pdata,
                             scoring.calibration, error);
}

static bool check_baseline_decides(const Arguments *arguments, GError **error) {
    static const char *const decided[] = {"limit", "seed", "shard", "early-stop", NULL};
    const char *given = arguments_given_among(arguments, decided);
    return !given || refuse(error, ERROR_INPUT,
                            "--%s does not apply: the new player gets the positions of %s", given,
                            *arguments->operands);
}

static bool revive(const Arguments *arguments, const RatingRun *baseline, const PlayerSpec *rival,
                   PlayerSpec **engine, GError **error) {
    if (option_or(games_given(arguments),
                  player_is_engine(&baseline->player) && player_is_engine(&rival->info)) == 0)
        return true;
    g_autoptr(GError) cause = NULL;
    *engine = baseline_revive(baseline, rival, &cause);
    if (cause && games_given(arguments) > 0)
        return refuse(error, ERROR_INPUT, "%s. For games, name both: -e OLD -e NEW",
                      cause->message);
    if (cause)
        g_message("No games are played: %s", cause->message);
    return true;
}

static Status compare_with_baseline(Arguments *arguments, GError **error) {
    g_auto(Rescoring) scoring = {0};
    if (!check_baseline_decides(arguments, error) || !inputs_rescoring(arguments, &scoring, error))
        return STATUS_OF_ERROR;
    g_autoptr(RatingRun) baseline =
        baseline_load(*arguments->operands, &scoring, arguments->html, error);
    if (!baseline || (scoring.calibration &&
                      !calibration_check_suite(scoring.calibration, baseline->plan.suite, error)))
        return STATUS_OF_ERROR;
    baseline_lend_settings(baseline, arguments_player(arguments, 0));
    g_autoptr(GPtrArray) players = players_for_suite(arguments, 1, error);
    g_autoptr(PlayerSpec) old = NULL;
    if (!players || !baseline_lend_time(baseline, player_spec_at(players, 0), error) ||
        !revive(arguments, baseline, player_spec_at(players, 0), &old, error))
        return STATUS_OF_ERROR;
    // Workers share the processor, which matters to a search by time.
    if (!arguments->job.jobs && baseline->player.settings.movetime)
        arguments->job.jobs = MIN(baseline->jobs, workers_for_machine(players));
    RateSettings settings = {baseline_plan(baseline), players, NULL, arguments->html};
    if (arguments->epochs)
        settings.plan.epochs = arguments->epochs;
    Status status = play_and_conclude(arguments, &settings, g_steal_pointer(&baseline),
                                      (PlayerSpec *[]){old, player_spec_at(players, 0)},
                                      scoring.calibration, error);
    suite_free(settings.plan.suite);
    return status;
}

static Status compare_suites(const Arguments *arguments, GError **error) {
    if (!arguments_check_report(arguments, OF_SUITES, "two suites", error))
        return STATUS_OF_ERROR;
    g_autoptr(SuiteDiff) diff = suite_diff_load(arguments->operands[0], arguments->operands[1],
                                                &arguments->selection, error);
    if (diff)
        (arguments->json ? suite_diff_print_json : suite_diff_print_text)(stdout, diff);
    return status_if(diff);
}

static bool is_run_file(const char *path) {
    return g_str_has_suffix(path, ".jsonl") || run_file_detect(path);
}

// A pipe cannot be looked into beforehand, so it is what the other file is.
static bool are_suites(char *const *paths) {
    bool has_suite = false;
    for (; *paths; paths++) {
        if (is_run_file(*paths))
            return false;
        has_suite |= g_file_test(*paths, G_FILE_TEST_IS_REGULAR) || catalogue_find(*paths) ||
                     built_in_find(*paths);
    }
    return has_suite;
}

// A binary file that may be run.
static bool is_program(const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
        return false;
    g_autoptr(TextFile) text = text_file_open(path, NULL);
    return !text;
}

static bool check_pair(char *const *paths, GError **error) {
    for (int i = 0; i < 2; i++) {
        if (is_program(paths[i]))
            return refuse(error, ERROR_INPUT, "%s is a program: put -e before it", paths[i]);
        if (g_str_has_suffix(paths[i], ".epd") && !is_run_file(paths[i]) &&
            is_run_file(paths[1 - i]))
            return refuse(error, ERROR_INPUT, "name two run files or two suites, not one of each");
    }
    return true;
}

static Status run(Arguments *arguments, GError **error) {
    guint files = g_strv_length(arguments->operands), players = arguments->players->len;
    if (files == 0 && players > 0)
        return compare_players(arguments, ((CompareArguments *)arguments)->early_stop, error);
    if (files == 1 && players == 1)
        return compare_with_baseline(arguments, error);
    if (files == 0)
        return refuse_usage(error, "name two run files, or two players: -e OLD -e NEW");
    if (files > 2 || players > 0)
        return refuse_usage(error, "compare takes two run files, two -e, or one of each; `report` "
                                   "ranks more runs");
    if (files == 2 && !check_pair(arguments->operands, error))
        return STATUS_OF_ERROR;
    return files == 2 && are_suites(arguments->operands) ? compare_suites(arguments, error)
                                                         : compare_stored(arguments, error);
}

const Command compare_command = {
    .name = "compare",
    .summary = "Tell whether the second player is better, or how a suite changed",
    .usage = "(OLD NEW | OLD.jsonl -e NEW | -e OLD -e NEW) [OPTIONS]",
    .examples = "sts_rating compare -e ./old -e ./new\n"
                "sts_rating compare --nodes 5000 -e ./old -e ./new --fail-on-regression\n"
                "sts_rating compare base.jsonl -e ./new --markdown comment.md\n"
                "sts_rating compare old.jsonl new.jsonl --html changes.html\n"
                "sts_rating compare old.epd new.epd\n",
    .common = "engine movetime nodes games fail-on-regression findings html json",
    .notes =
        "Engines answer 6000 positions of fresh-v2, and then play until the verdict is certain, "
        "at\n"
        "10 ms a move unless you give a limit. Models answer 200 positions and play no games.\n"
        "A suite named with -f is used whole [1000 ms each].\n"
        "A player that is compared with a run file gets that run's positions and limit.\n"
        "A player's option before the first -e is for all players; after an -e, for that one.\n",
    .options = {compare_options, suite_options, selection_options, seed_options, job_options,
                asking_options, budget_options, json_options},
    .size = sizeof(CompareArguments),
    .player_use = TAKES_ANY_PLAYER,
    .scores_positions = true,
    .operands = &input_files,
    .run = run,
};

#include "author/mine/mine.h"

#include "author/analyze/record.h"
#include "author/mine/steps.h"
#include "base/sha256.h"
#include "chess/fen.h"

#include <errno.h>

typedef struct {
    const MineSettings *settings;
    MineEngines engines;
    Steps steps;
    GameFiles files;
    bool out_of_games;
    Mined *mined;

    // What the tasks of the current step work on.
    Round round;
    const GPtrArray *games; // from PGN files; NULL when the engines play them
    const GPtrArray *batch; // Candidate
} Miner;

static void *screen_task(Worker *worker, guint task, void *data, GError **error) {
    const Miner *miner = data;
    const Preset *preset = miner->settings->preset;
    MineWorker engines = {&miner->engines, worker};
    Screen screen = {
        .preset = preset,
        .min_gap = miner->settings->min_gap,
        .scarce = miner->round.scarce,
        .refused = miner->mined->candidates->seen,
        .seed = mine_game_seed(miner->settings->seed, miner->mined->games + task),
    };
    for (int theme = 1; theme <= preset->themes; theme++)
        if (task < miner->round.by_theme[theme])
            screen.wanted |= theme_bit(theme);
    g_autoptr(Game) game = miner->games
                               ? game_copy(g_ptr_array_index(miner->games, task))
                               : mine_game_play(&engines, screen.seed, &preset->game_length, error);
    return game ? screen_game(&screen, &engines, game, error) : NULL;
}

static json_t *screen_plan(const Miner *miner) {
    const MineSettings *settings = miner->settings;
    json_t *plan = json_object();
    g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, settings->seed);
    g_autofree char *games = miner->games ? games_digest(miner->games) : NULL;
    field_set_text(plan, "seed", seed);
    field_set_text(plan, "games", games);
    field_set_int(plan, "first_game", miner->mined->games);
    field_set_int(plan, "min_gap", settings->min_gap);
    field_set_int(plan, "positions", candidates_totals(miner->mined->candidates).quota);
    field_set_text(plan, "exclude", settings->excluded ? settings->excluded->digest : NULL);
    json_t *by_theme = json_array();
    for (int theme = 1; theme <= settings->preset->themes; theme++)
        json_array_append_new(by_theme, json_integer(miner->round.by_theme[theme]));
    field_set(plan, "games_by_theme", by_theme);
    return plan;
}

static void enter_game(Mined *mined, const ScreenedGame *game) {
    mined->games++;
    mined->faults += game->faults;
    for (guint i = 0; i < game->count; i++)
        candidates_offer(mined->candidates, &game->candidates[i].position, game->candidates[i].move,
                         game->candidates[i].themes);
}

// Each step gives false when it did not complete: see steps_run.
static bool screen_step(Miner *miner, GError **error) {
    guint count = MIN(miner->round.games, miner->settings->max_games - miner->mined->games);
    g_autoptr(GPtrArray) games = NULL;
    if (*miner->settings->pgn_paths) {
        games = game_files_read(&miner->files, count, error);
        if (!games)
            return false;
        count = games->len;
    }
    miner->out_of_games = count < miner->round.games;
    if (count == 0)
        return true;
    miner->games = games;
    g_autoptr(json_t) plan = screen_plan(miner);
    Job job = {"mine-screen", "games",
               count,         .players = miner->settings->players,
               .plan = plan,  .format = screened_game_format,
               .data = miner, .perform = screen_task};
    g_autoptr(GPtrArray) records = steps_run(&miner->steps, &job, error);
    if (!records)
        return false;
    for (guint i = 0; i < count; i++)
        enter_game(miner->mined, records->pdata[i]);
    return true;
}

static void *analyse_task(Worker *worker, guint task, void *data, GError **error) {
    const Miner *miner = data;
    const Position *position = &((const Candidate *)miner->batch->pdata[task])->position;
    return analysis_new(NULL, 0, position,
                        mine_analyse(&(MineWorker){&miner->engines, worker}, position,
                                     miner->settings->preset->lines, 1, error));
}

static json_t *analyse_plan(const GPtrArray *batch, int lines) {
    g_autoptr(Sha256) checksum = sha256_new();
    for (guint i = 0; i < batch->len; i++) {
        FenText fen = fen_format_short(&((const Candidate *)g_ptr_array_index(batch, i))->position);
        sha256_add(checksum, fen.text, strlen(fen.text) + 1);
    }
    g_autofree char *hash = sha256_finish(checksum);
    return json_pack("{ss si}", "positions", hash, "multipv", lines);
}

// Sets the analysis of each Candidate.
static bool analyse_step(Miner *miner, GPtrArray *batch, GError **error) {
    miner->batch = batch;
    g_autoptr(json_t) plan = analyse_plan(batch, miner->settings->preset->lines);
    Job job = {"mine-analyze", "positions",
               batch->len,     .players = miner->settings->players,
               .plan = plan,   .format = analysis_format,
               .data = miner,  .perform = analyse_task};
    g_autoptr(GPtrArray) records = steps_run(&miner->steps, &job, error);
    if (!records)
        return false;
    for (guint i = 0; i < batch->len; i++) {
        Candidate *candidate = g_ptr_array_index(batch, i);
        candidate->analysis = g_steal_pointer(&((Analysis *)records->pdata[i])->answer);
        if (candidate->analysis->outcome != OUTCOME_MOVE)
            miner->mined->faults++;
    }
    return true;
}

static Verdict judge_candidate(Candidate *candidate, const MineSettings *settings) {
    return trusted_line_count(candidate->analysis) < (guint)settings->preset->lines
               ? VERDICT_NO_LINES
               : settings->preset->judge(candidate, settings->min_gap);
}

static bool analyse_candidates(Miner *miner, GPtrArray *batch, GError **error) {
    if (!analyse_step(miner, batch, error))
        return false;
    for (guint i = 0; i < batch->len; i++) {
        Verdict verdict = judge_candidate(g_ptr_array_index(batch, i), miner->settings);
        miner->mined->verdicts[verdict]++;
        if (verdict == VERDICT_KEPT)
            candidates_keep(miner->mined->candidates, g_steal_pointer(&batch->pdata[i]));
    }
    return true;
}

static bool fill_themes(Miner *miner, GError **error) {
    Candidates *candidates = miner->mined->candidates;
    for (;;) {
        miner->round = miner->out_of_games
                           ? (Round){0}
                           : candidates_plan_round(candidates, *miner->settings->pgn_paths);
        g_autoptr(GPtrArray) batch = miner->round.games ? NULL : candidates_take_batch(candidates);
        if (batch && batch->len == 0)
            return true;
        CandidateTotals totals = candidates_totals(candidates);
        g_autofree char *status =
            g_strdup_printf("step %u, %u of %u kept, %u candidates", miner->steps.count + 1,
                            totals.kept, totals.quota, totals.waiting + (batch ? batch->len : 0));
        miner->steps.status = status;
        if (batch ? !analyse_candidates(miner, batch, error) : !screen_step(miner, error))
            return false;
    }
}

// The distinct positions of the suite to refill. Also sets the quotas.
static GPtrArray *old_positions(const Suite *suite, Mined *mined) {
    GPtrArray *batch = g_ptr_array_new_with_free_func((GDestroyNotify)candidate_free);
    for (guint i = 0; i < suite->items->len; i++) {
        const SuiteItem *item = suite_item(suite, i);
        Candidate candidate = {position_without_clocks(item->position), MOVE_NONE,
                               suite_theme(suite, item)->number, .old = item};
        mined->candidates->themes[candidate.theme].quota++;
        if (candidates_exclude(mined->candidates, &candidate.position))
            g_ptr_array_add(batch, g_memdup2(&candidate, sizeof candidate));
        else
            mined_drop(mined, item, DROP_EXCLUDED);
    }
    return batch;
}

static bool review_old_positions(Miner *miner, GError **error) {
    Mined *mined = miner->mined;
    g_autoptr(GPtrArray) batch = old_positions(miner->settings->refilled, mined);
    miner->steps.status = "step 1, the suite to refill";
    if (batch->len > 0 && !analyse_step(miner, batch, error))
        return false;
    for (guint i = 0; i < batch->len; i++) {
        const Candidate *candidate = g_ptr_array_index(batch, i);
        const Answer *answer = candidate->analysis;
        if (trusted_line_count(answer) < 2 ||
            answer_line(answer, 0)->score - answer_line(answer, 1)->score < MINE_REPLACE_GAP)
            mined_drop(mined, candidate->old, DROP_SMALL_GAP);
        else if (!(theme_rules_match(&candidate->position, answer_line(answer, 0)->pv[0]) &
                   theme_bit(candidate->theme)))
            mined_drop(mined, candidate->old, DROP_MISFILED);
        else
            candidates_keep(mined->candidates, g_steal_pointer(&batch->pdata[i]));
    }
    return true;
}

static bool check_refillable(const Suite *suite, GError **error) {
    for (guint i = 0; suite && i < suite->items->len; i++) {
        const SuiteItem *item = suite_item(suite, i);
        if (suite_theme(suite, item)->number == 0)
            return refuse(error, ERROR_INPUT,
                          "%s:%u: --replace needs an STS theme in each id, as in "
                          "\"STS(v7.0) Offer of Simplification.001\"",
                          suite->name, item->line);
    }
    return true;
}

static bool conclude(Mined *mined, GError **error) {
    CandidateTotals totals = candidates_totals(mined->candidates);
    if (totals.kept == 0)
        return refuse(error, ERROR_INPUT,
                      "no position of the %u games qualifies: give more games, and a new work "
                      "folder with --out",
                      mined->games);
    if (totals.kept < totals.quota)
        g_warning("the games ran out with %u of %u positions found", totals.kept, totals.quota);
    mined_add_items(mined);
    return true;
}

Mined *mine_run(const MineSettings *settings, const JobOptions *options, GError **error) {
    if (!check_refillable(settings->refilled, error) ||
        !player_spec_check_analysis(player_spec_at(settings->players, 0), settings->preset->lines,
                                    error))
        return NULL;
    // For its owner alone: it holds the seed.
    if (g_mkdir_with_parents(options->path, 0700) != 0)
        return refuse_null(error, ERROR_INPUT, "cannot make the work folder %s: %s", options->path,
                           g_strerror(errno));
    g_autoptr(Mined) mined = mined_new(settings);
    for (guint i = 0; settings->excluded && i < settings->excluded->items->len; i++)
        candidates_exclude(mined->candidates, &suite_item(settings->excluded, i)->position);
    for (int theme = 1; !settings->refilled && theme <= settings->preset->themes; theme++)
        mined->candidates->themes[theme].quota = settings->per_theme;

    Miner miner = {settings, mine_engines_of(settings->players), .steps = {*options},
                   .files = {settings->pgn_paths}, .mined = mined};
    bool is_done =
        (!settings->refilled || review_old_positions(&miner, error)) && fill_themes(&miner, error);
    pgn_reader_free(miner.files.reader);
    mined->stopped = miner.steps.stopped;
    if (mined->faults)
        g_warning(
            "an engine crashed, hung or moved illegally %u times; those positions were passed over",
            mined->faults);
    return mined->stopped || (is_done && conclude(mined, error)) ? g_steal_pointer(&mined) : NULL;
}

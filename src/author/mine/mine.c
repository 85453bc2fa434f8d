#include "author/mine/mine.h"

#include "author/mine/miner.h"

static Verdict judge_candidate(Candidate *candidate, const MineSettings *settings) {
    return trusted_line_count(candidate->analysis) < (guint)settings->preset->lines
               ? VERDICT_NO_LINES
               : settings->preset->judge(candidate, settings->min_gap);
}

static bool analyse_candidates(Miner *miner, GPtrArray *batch, GError **error) {
    if (!miner_analyse(miner, batch, error))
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
        Round round = miner->out_of_games ? (Round){0}
                                          : candidates_plan_round(candidates, miner->files != NULL);
        g_autoptr(GPtrArray) batch = round.games ? NULL : candidates_take_batch(candidates);
        if (batch && batch->len == 0)
            return true;
        guint kept = candidates_kept(candidates);
        g_autofree char *status =
            g_strdup_printf("step %u, %u of %u kept, %u candidates", miner->steps.count + 1, kept,
                            candidates_quota(candidates),
                            candidates_waiting(candidates) + (batch ? batch->len : 0));
        miner->steps.status = status;
        if (batch ? !analyse_candidates(miner, batch, error) : !miner_screen(miner, &round, error))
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
    if (batch->len > 0 && !miner_analyse(miner, batch, error))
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
    guint kept = candidates_kept(mined->candidates), quota = candidates_quota(mined->candidates);
    if (kept == 0)
        return refuse(error, ERROR_INPUT,
                      "no position of the %u games qualifies: give more games, and a new work "
                      "folder with --out",
                      mined->games);
    if (kept < quota)
        g_warning("the games ran out with %u of %u positions found", kept, quota);
    mined_add_items(mined);
    return true;
}

Mined *mine_run(const MineSettings *settings, const JobOptions *options, GError **error) {
    if (!check_refillable(settings->refilled, error) ||
        !player_spec_check_analysis(player_spec_at(settings->players, 0), settings->preset->lines,
                                    error))
        return NULL;
    g_autoptr(Mined) mined = mined_new(settings);
    for (guint i = 0; settings->excluded && i < settings->excluded->items->len; i++)
        candidates_exclude(mined->candidates, &suite_item(settings->excluded, i)->position);
    for (int theme = 1; !settings->refilled && theme <= settings->preset->themes; theme++)
        mined->candidates->themes[theme].quota = settings->per_theme;

    g_autoptr(GameFiles) files = *settings->pgn_paths ? game_files_new(settings->pgn_paths) : NULL;
    Miner miner = {settings, mine_engines_of(settings->players), .files = files, .mined = mined};
    bool is_done = steps_open(&miner.steps, options, error) &&
                   (!settings->refilled || review_old_positions(&miner, error)) &&
                   fill_themes(&miner, error);
    mined->stopped = miner.steps.stopped;
    if (mined->faults)
        g_warning(
            "an engine crashed, hung or moved illegally %u times; those positions were passed over",
            mined->faults);
    return mined->stopped || (is_done && conclude(mined, error)) ? g_steal_pointer(&mined) : NULL;
}

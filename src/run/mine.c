#include "run/mine_miner.h"

void mined_free(Mined *mined) {
    ledger_free(mined->ledger);
    g_clear_pointer(&mined->stopped, job_result_free);
    g_free(mined);
}

static Verdict judge_find(const Find *find, int min_gap) {
    // Wider than screening's bar, as scores drift with depth.
    Bar bar = {.max_score = 250, .min_gap = min_gap, .max_gap = min_gap + 285, .max_gain = 1};
    if (answer_line_count(find->analysis) < MINE_LINES)
        return VERDICT_NO_LINES;
    Verdict verdict =
        criteria_judge(&find->position, find->analysis, find->move, theme_bit(find->theme), &bar);
    return verdict == VERDICT_KEPT && criteria_is_flat(find->analysis) ? VERDICT_TACTICAL : verdict;
}

static bool analyse_candidates(Miner *miner, GPtrArray *finds, GError **error) {
    if (!miner_analyse(miner, finds, error))
        return false;
    for (guint i = 0; i < finds->len; i++) {
        Verdict verdict = judge_find(g_ptr_array_index(finds, i), miner->settings->min_gap);
        miner->mined->verdicts[verdict]++;
        if (verdict == VERDICT_KEPT)
            ledger_keep(miner->mined->ledger, g_steal_pointer(&finds->pdata[i]));
    }
    return true;
}

static bool fill_themes(Miner *miner, GError **error) {
    Ledger *ledger = miner->mined->ledger;
    for (;;) {
        Demand demand =
            miner->out_of_games ? (Demand){0} : ledger_take_demand(ledger, miner->files != NULL);
        g_autoptr(GPtrArray) finds = demand.games ? NULL : ledger_take_batch(ledger);
        if (finds && finds->len == 0)
            return true;
        guint kept = ledger_kept(ledger);
        g_autofree char *status = g_strdup_printf("step %u, %u of %u kept", miner->steps.count + 1,
                                                  kept, ledger_quota(ledger));
        miner->steps.status = status;
        if (finds ? !analyse_candidates(miner, finds, error) : !miner_screen(miner, &demand, error))
            return false;
    }
}

// The distinct positions of the suite to refill. Also sets the quotas.
static GPtrArray *old_positions(const Suite *suite, Mined *mined) {
    GPtrArray *finds = g_ptr_array_new_with_free_func((GDestroyNotify)find_free);
    for (guint i = 0; i < suite->items->len; i++) {
        const SuiteItem *item = suite_item(suite, i);
        Find find = {item->position, MOVE_NONE, suite_theme(suite, item)->number, item->id, NULL};
        find.position.halfmove_clock = 0;
        find.position.fullmove = 1;
        mined->ledger->shelves[find.theme].quota++;
        if (ledger_bar(mined->ledger, &find.position))
            g_ptr_array_add(finds, g_memdup2(&find, sizeof find));
        else
            mined->barred++;
    }
    return finds;
}

static bool review_old_positions(Miner *miner, GError **error) {
    Mined *mined = miner->mined;
    g_autoptr(GPtrArray) finds = old_positions(miner->settings->refilled, mined);
    miner->steps.status = "step 1, the suite to refill";
    if (finds->len > 0 && !miner_analyse(miner, finds, error))
        return false;
    for (guint i = 0; i < finds->len; i++) {
        const Find *find = g_ptr_array_index(finds, i);
        const Answer *answer = find->analysis;
        if (answer_line_count(answer) < 2 ||
            answer_line(answer, 0)->score - answer_line(answer, 1)->score < MINE_REPLACE_GAP)
            mined->unclear++;
        else if (!(theme_rules_match(&find->position, answer_line(answer, 0)->pv[0]) &
                   theme_bit(find->theme)))
            mined->misfiled++;
        else
            ledger_keep(mined->ledger, g_steal_pointer(&finds->pdata[i]));
    }
    return true;
}

Mined *mine_run(const MineSettings *settings, const JobOptions *options, GError **error) {
    g_autoptr(Mined) mined = g_new0(Mined, 1);
    mined->ledger = ledger_new();
    for (guint i = 0; settings->excluded && i < settings->excluded->items->len; i++)
        ledger_bar(mined->ledger, &suite_item(settings->excluded, i)->position);
    for (int theme = 1; !settings->refilled && theme <= STS_THEME_COUNT; theme++)
        mined->ledger->shelves[theme].quota = settings->per_theme;

    g_autoptr(GameFiles) files = *settings->pgn_paths ? game_files_new(settings->pgn_paths) : NULL;
    Miner miner = {settings, team_of(settings->players), .files = files, .mined = mined};
    bool is_done = steps_open(&miner.steps, options, error) &&
                   (!settings->refilled || review_old_positions(&miner, error)) &&
                   fill_themes(&miner, error);
    mined->stopped = miner.steps.stopped;
    return is_done || mined->stopped ? g_steal_pointer(&mined) : NULL;
}

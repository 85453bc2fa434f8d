// The themes of STS in the middlegame, screened by ever longer short searches.
#include "author/mine/screen.h"

// The analyst's effort at each stage, as a divisor of the deep search's.
enum { GLANCE = 640, LOOK = 128, CONFIRM = 32 };

// Margins inside the deep search's criteria keep few deep searches from being spent in vain. Each
// second row is for scarce themes, where games cost more than searches. Gaps are above
// Screen.min_gap.
static const Criteria glance_criteria[2] = {
    {.max_score = 230, .min_gap = 10, .max_gap = 235, .max_gain = 1},
    {.max_score = 300, .min_gap = -15, .max_gap = 285, .max_gain = 1},
};
static const Criteria search_criteria[2] = {
    {.max_score = 190, .min_gap = 22, .max_gap = 175, .max_gain = 0},
    {.max_score = 230, .min_gap = 10, .max_gap = 235, .max_gain = 1},
};

// A search of two lines. Its best move becomes the trial's, unless it must `insist` on the old one.
static bool passes_search(Trial *trial, int divisor, const Criteria by_scarcity[2], bool insist,
                          GError **error) {
    const Screen *screen = trial->screen;
    g_autoptr(Answer) answer = trial_search(trial, 2, divisor, error);
    if (!answer)
        return false;
    if (!insist) {
        trial->move = answer_line(answer, 0)->pv[0];
        trial->themes = criteria_move_themes(trial->game, trial->ply, trial->move) & screen->wanted;
    }
    Criteria criteria = by_scarcity[(trial->themes & screen->scarce) != 0];
    criteria.min_gap += screen->min_gap;
    criteria.max_gap += screen->min_gap;
    return trial->themes && criteria_judge(trial->position, answer, trial->move, trial->themes,
                                           &criteria) == VERDICT_KEPT;
}

static bool is_missed_by_a_scout(Trial *trial, GError **error) {
    const MineEngines *engines = trial->worker->engines;
    for (guint i = 0; i < engines->scout_count; i++) {
        g_autoptr(Answer) answer =
            mine_ask(trial->worker, &engines->scouts[i], trial->position, error);
        if (!answer)
            return false;
        if (answer->outcome == OUTCOME_MOVE && answer->move != trial->move)
            return true;
    }
    return false;
}

// The cheapest test comes first.
static bool passes_all(Trial *trial, GError **error) {
    return (criteria_position_themes(trial->game, trial->ply) & trial->screen->wanted) &&
           passes_search(trial, GLANCE, glance_criteria, false, error) &&
           passes_search(trial, LOOK, search_criteria, false, error) &&
           is_missed_by_a_scout(trial, error) &&
           passes_search(trial, CONFIRM, search_criteria, true, error);
}

static Verdict judge_candidate(Candidate *candidate, int min_gap) {
    // Wider than screening's criteria, as scores drift with depth.
    Criteria criteria = {
        .max_score = 250, .min_gap = min_gap, .max_gap = min_gap + 285, .max_gain = 1};
    Verdict verdict = criteria_judge(&candidate->position, candidate->analysis, candidate->move,
                                     theme_bit(candidate->theme), &criteria);
    return verdict == VERDICT_KEPT && criteria_is_flat(candidate->analysis) ? VERDICT_TACTICAL
                                                                            : verdict;
}

const Preset preset_v1 = {
    .themes = STS_THEME_COUNT,
    .lines = MINE_LINES,
    .game_length = {.plies = 100, .tries = 5, .draw_from = 25},
    .per_game = 2,
    .passes = passes_all,
    .judge = judge_candidate,
};

#include "author/mine/candidates.h"

#include "suite/index.h"

enum { MIN_ROUND_GAMES = 8, MAX_ROUND_GAMES = 2000, SCARCE_GAMES = 25 };

void candidate_free(Candidate *candidate) {
    if (candidate)
        g_clear_pointer(&candidate->analysis, answer_free);
    g_free(candidate);
}

Candidates *candidates_new(void) {
    Candidates *candidates = g_new0(Candidates, 1);
    candidates->seen = position_set_new();
    for (int theme = 1; theme <= THEME_COUNT; theme++)
        candidates->themes[theme].kept =
            g_ptr_array_new_with_free_func((GDestroyNotify)candidate_free);
    return candidates;
}

void candidates_free(Candidates *candidates) {
    for (int theme = 1; theme <= THEME_COUNT; theme++) {
        g_ptr_array_unref(candidates->themes[theme].kept);
        g_queue_clear_full(&candidates->themes[theme].waiting, (GDestroyNotify)candidate_free);
    }
    g_hash_table_unref(candidates->seen);
    g_free(candidates);
}

static guint vacancies(const ThemeCandidates *own) {
    return own->quota - MIN(own->kept->len, own->quota);
}

// The candidates still to find, with a reserve for those that the deep search will drop.
static int shortfall(const ThemeCandidates *own) {
    guint needed = vacancies(own);
    return (int)(needed + (needed + 7) / 8) - (int)own->waiting.length;
}

// The games that would make up the shortfall at the rate so far.
static double games_needed(const ThemeCandidates *own) {
    return shortfall(own) * (own->screened + 1.0) / (own->found + 1.0);
}

bool candidates_exclude(Candidates *candidates, const Position *position) {
    return position_set_add(candidates->seen, position);
}

void candidates_offer(Candidates *candidates, const Position *position, Move move,
                      ThemeSet themes) {
    int neediest = 0;
    for (int theme = 1; theme <= THEME_COUNT; theme++)
        if ((themes & theme_bit(theme)) &&
            (!neediest || games_needed(&candidates->themes[theme]) >
                              games_needed(&candidates->themes[neediest])))
            neediest = theme;
    if (!neediest || !candidates_exclude(candidates, position))
        return;
    Candidate candidate = {.position = *position, .move = move, .theme = neediest};
    g_queue_push_tail(&candidates->themes[neediest].waiting,
                      g_memdup2(&candidate, sizeof candidate));
    candidates->themes[neediest].found++;
}

void candidates_keep(Candidates *candidates, Candidate *candidate) {
    guint fewest = G_MAXUINT;
    for (int theme = 1; theme <= THEME_COUNT; theme++) {
        guint kept = candidates->themes[theme].kept->len;
        if ((candidate->instead & theme_bit(theme)) && kept < fewest) {
            fewest = kept;
            candidate->theme = theme;
        }
    }
    g_ptr_array_add(candidates->themes[candidate->theme].kept, candidate);
}

Round candidates_plan_round(Candidates *candidates, bool games_are_few) {
    Round round = {0};
    for (int theme = 1; theme <= THEME_COUNT; theme++) {
        ThemeCandidates *own = &candidates->themes[theme];
        if (own->waiting.length >= vacancies(own))
            continue;
        // A rate from few games is unsure, so a round at most triples them.
        double most = MIN(MAX(2 * own->screened, own->quota), MAX_ROUND_GAMES);
        guint games = (guint)MAX(MIN(games_needed(own), most), MIN_ROUND_GAMES);
        round.by_theme[theme] = games;
        round.games = MAX(round.games, games);
    }
    for (int theme = 1; theme <= THEME_COUNT; theme++) {
        ThemeCandidates *own = &candidates->themes[theme];
        if (games_are_few && shortfall(own) > 0)
            round.by_theme[theme] = round.games;
        if (own->screened > SCARCE_GAMES * (own->found + 1))
            round.scarce |= theme_bit(theme);
        own->screened += round.by_theme[theme];
    }
    return round;
}

GPtrArray *candidates_take_batch(Candidates *candidates) {
    GPtrArray *batch = g_ptr_array_new_with_free_func((GDestroyNotify)candidate_free);
    // The themes take turns, so that part of a batch is a fair sample of it.
    for (guint turn = 0, before = G_MAXUINT; batch->len != before; turn++) {
        before = batch->len;
        for (int theme = 1; theme <= THEME_COUNT; theme++) {
            ThemeCandidates *own = &candidates->themes[theme];
            if (turn < vacancies(own) && own->waiting.length > 0)
                g_ptr_array_add(batch, g_queue_pop_head(&own->waiting));
        }
    }
    return batch;
}

CandidateTotals candidates_totals(const Candidates *candidates) {
    CandidateTotals totals = {0};
    for (int theme = 1; theme <= THEME_COUNT; theme++) {
        totals.kept += candidates->themes[theme].kept->len;
        totals.waiting += candidates->themes[theme].waiting.length;
        totals.quota += candidates->themes[theme].quota;
    }
    return totals;
}

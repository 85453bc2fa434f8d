// All phases, the extra themes too, and moves that short searches may miss.
#include "author/mine/preset.h"

#include "base/seed.h"
#include "suite/extra_themes.h"

// The analyst's efforts, as divisors of the deep search's.
enum { GLANCE = 256, LOOK = 64, CONFIRM = 16, STUDY = 4 };

enum {
    MIN_MOVES = 8,
    MAX_QUIET_PLIES = 30,
    LINES = 4, // few, so that each is searched deeper
    EASY_LOTS = 32,
    MEDIUM_LOTS = 2,
    MAX_SCORE = 300,
    MARGIN = 4,       // centipawns of lead that screening adds, to spare deep searches
    TACTIC_GAP = 30,  // centipawns of lead that a tactic adds
    SPAN_IN_GAPS = 2, // so the second move earns half the points at most
};

static ThemeSet wanted_themes(const Trial *trial, Move move) {
    ThemeSet themes = criteria_move_themes(trial->game, trial->ply, move);
    bool retakes =
        trial->ply > 0 && move_to(game_move_at(trial->game, trial->ply - 1)) == move_to(move);
    if (!retakes)
        themes |= extra_themes_match(trial->position, move);
    return themes & trial->screen->wanted;
}

static bool offers_a_theme(const Trial *trial) {
    MoveList list;
    if (!criteria_list_moves(trial->position, MIN_MOVES, MAX_QUIET_PLIES, &list))
        return false;
    for (int i = 0; i < list.count; i++)
        if (wanted_themes(trial, list.moves[i]))
            return true;
    return false;
}

static Verdict judge(const Position *position, const Answer *answer, Move move, int theme,
                     int min_gap) {
    Criteria quiet = {MAX_SCORE, min_gap, .max_gap = min_gap + 285, .max_gain = 1};
    Criteria sharp = {2 * MAX_SCORE, min_gap + TACTIC_GAP, .max_gap = G_MAXINT,
                      .max_gain = G_MAXINT};
    return criteria_judge(position, answer, move, theme_bit(theme),
                          theme == THEME_TACTIC ? &sharp : &quiet);
}

// Takes the best move of a search for the trial's, with the wanted themes whose criteria it meets.
static bool finds_clear_move(Trial *trial, int divisor, GError **error) {
    g_autoptr(Answer) answer = trial_search(trial, 2, divisor, error);
    if (!answer)
        return false;
    trial->move = answer_line(answer, 0)->pv[0];
    trial->themes = wanted_themes(trial, trial->move);
    for (int theme = 1; theme <= THEME_COUNT; theme++)
        if (judge(trial->position, answer, trial->move, theme, trial->screen->min_gap + MARGIN) !=
            VERDICT_KEPT)
            trial->themes &= ~theme_bit(theme);
    return trial->themes;
}

// Whether the position is undecided, and one of its likely moves has a wanted theme.
static bool is_promising(const Trial *trial, const Answer *glance) {
    ThemeSet themes = 0;
    for (guint i = 0; i < answer_line_count(glance); i++)
        themes |= wanted_themes(trial, answer_line(glance, i)->pv[0]);
    return themes && ABS(answer_line(glance, 0)->score) <= MAX_SCORE;
}

// One position in `lots` wins, but a scarce theme cannot afford to lose any.
static bool wins_lot(const Trial *trial, ThemeSet themes, guint lots) {
    return (themes & trial->screen->scarce) ||
           seed_derive(trial->screen->seed, trial->ply) % lots == 0;
}

// A position is easy when two short searches agree. Else a long one names the move: medium if the
// second found it, hard if not. Lots thin out the commoner grades, so every level has its share.
static bool passes_all(Trial *trial, GError **error) {
    if (!offers_a_theme(trial))
        return false;
    g_autoptr(Answer) glance = trial_search(trial, LINES, GLANCE, error);
    if (!glance || !is_promising(trial, glance))
        return false;
    g_autoptr(Answer) look = mine_analyse(trial->worker, trial->position, 0, LOOK, error);
    if (!look || look->outcome != OUTCOME_MOVE || ABS(look->score) > MAX_SCORE)
        return false;
    Move glanced = answer_line(glance, 0)->pv[0];
    ThemeSet themes = wanted_themes(trial, glanced) | wanted_themes(trial, look->move);
    if (!themes)
        return false;
    if (look->move == glanced)
        return wins_lot(trial, themes, EASY_LOTS) && finds_clear_move(trial, CONFIRM, error);
    return finds_clear_move(trial, STUDY, error) &&
           (trial->move != look->move || wins_lot(trial, trial->themes, MEDIUM_LOTS));
}

// Drops the lines that would flatten the point table.
static Verdict judge_candidate(Candidate *candidate, int min_gap) {
    Answer *answer = candidate->analysis;
    int best = answer_line(answer, 0)->score, gap = best - answer_line(answer, 1)->score;
    guint count = 2;
    while (count < LINES && best - answer_line(answer, count)->score <= SPAN_IN_GAPS * gap)
        count++;
    g_array_set_size(answer->lines, count);
    return judge(&candidate->position, answer, candidate->move, candidate->theme, min_gap);
}

const Preset preset_v2 = {
    .themes = THEME_COUNT,
    .lines = LINES,
    .game_length = {.plies = 160, .tries = 8, .draw_from = 50},
    .passes = passes_all,
    .judge = judge_candidate,
};

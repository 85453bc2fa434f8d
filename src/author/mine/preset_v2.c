// All phases and the extra themes too. The deep search alone names the best move, so short searches
// may miss it.
#include "author/mine/screen.h"

#include "base/seed.h"
#include "suite/themes/rules.h"

// The analyst's efforts, as divisors of the deep search's.
enum { GLANCE = 256, LOOK = 32 };

enum {
    MIN_MOVES = 8,
    MAX_QUIET_PLIES = 30,
    LINES = 4, // few, so that each is searched deeper
    EASY_LOTS = 4,
    MAX_SCORE = 300,
    MAX_GAP = 300,     // beyond it the move is a tactic or the only defence
    MISTAKE_GAPS = 2,  // a move this many times --min-gap behind is a mistake
    SCREENED_GAPS = 3, // what screening asks for, as short searches exaggerate
    TACTIC_GAPS = 4,   // the lead of a tactic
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

static Verdict judge(const Position *position, const Answer *answer, int theme, int min_gap) {
    Criteria quiet = {MAX_SCORE, 0, MAX_GAP, .max_gain = 1};
    Criteria sharp = {2 * MAX_SCORE, TACTIC_GAPS * min_gap, G_MAXINT, .max_gain = G_MAXINT};
    return criteria_judge(position, answer, answer_line(answer, 0)->pv[0], theme_bit(theme),
                          theme == THEME_TACTIC ? &sharp : &quiet);
}

// Those of `themes` whose criteria the best line meets.
static ThemeSet sound_themes(const Position *position, const Answer *answer, ThemeSet themes,
                             int min_gap) {
    for (int theme = 1; theme <= THEME_COUNT; theme++)
        if ((themes & theme_bit(theme)) && judge(position, answer, theme, min_gap) != VERDICT_KEPT)
            themes &= ~theme_bit(theme);
    return themes;
}

static int distance_behind(const Answer *answer, guint line) {
    return answer_line(answer, 0)->score - answer_line(answer, line)->score;
}

// Whether the position is undecided, and one of its likely moves has a wanted theme.
static bool is_promising(const Trial *trial, const Answer *glance) {
    return ABS(answer_line(glance, 0)->score) <= 2 * MAX_SCORE &&
           (wanted_themes(trial, answer_line(glance, 0)->pv[0]) |
            wanted_themes(trial, answer_line(glance, 1)->pv[0]));
}

// A clear lead for the move of the first glance. Lots thin such positions out, but a scarce theme
// cannot afford to lose any.
static bool is_too_easy(const Trial *trial, const Answer *glance, const Answer *look) {
    return answer_line(glance, 0)->pv[0] == trial->move &&
           distance_behind(look, 1) >= SCREENED_GAPS * trial->screen->min_gap &&
           !(trial->themes & trial->screen->scarce) &&
           seed_derive(trial->screen->seed, trial->ply) % EASY_LOTS != 0;
}

// Short searches only guess the theme, and whether the choice of move matters.
static bool passes_all(Trial *trial, GError **error) {
    if (!offers_a_theme(trial))
        return false;
    g_autoptr(Answer) glance = trial_search(trial, 2, GLANCE, error);
    if (!glance || !is_promising(trial, glance))
        return false;
    g_autoptr(Answer) look = trial_search(trial, LINES, LOOK, error);
    if (!look)
        return false;
    int min_gap = trial->screen->min_gap;
    trial->move = answer_line(look, 0)->pv[0];
    trial->themes = sound_themes(trial->position, look, wanted_themes(trial, trial->move), min_gap);
    return trial->themes &&
           distance_behind(look, answer_line_count(look) - 1) >= SCREENED_GAPS * min_gap &&
           !is_too_easy(trial, glance, look);
}

// The themes of a move, without the game that would tell a recapture.
static ThemeSet themes_of(const Position *position, Move move) {
    ThemeSet typical = theme_rules_typical(position, move) | extra_themes_match(position, move);
    return (typical ? typical : theme_rules_match(position, move)) & ~theme_bit(THEME_RECAPTURE);
}

// The point table ends at the first mistake, so that a blunder does not flatten it.
static Verdict judge_candidate(Candidate *candidate, int min_gap) {
    Answer *answer = candidate->analysis;
    const Position *position = &candidate->position;
    guint mistake = 1;
    while (mistake < LINES && distance_behind(answer, mistake) < MISTAKE_GAPS * min_gap)
        mistake++;
    if (mistake == LINES)
        return VERDICT_SMALL_GAP;
    g_array_set_size(answer->lines, mistake + 1);
    const Line *best = answer_line(answer, 0);
    if (best->trailed > min_gap)
        return VERDICT_MOVE_CHANGED;
    Verdict verdict = judge(position, answer, candidate->theme, min_gap);
    if (best->pv[0] == candidate->move && verdict == VERDICT_KEPT)
        return verdict;
    candidate->instead = sound_themes(position, answer, themes_of(position, best->pv[0]), min_gap);
    return candidate->instead        ? VERDICT_KEPT
           : verdict == VERDICT_KEPT ? VERDICT_MOVE_CHANGED
                                     : verdict;
}

const Preset preset_v2 = {
    .themes = THEME_COUNT,
    .lines = LINES,
    .game_length = {.plies = 150, .tries = 8, .draw_from = 50},
    .per_game = 4,
    .passes = passes_all,
    .judge = judge_candidate,
};

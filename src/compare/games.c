#include "compare/games.h"

#include "base/text.h"
#include "chess/pgn/reader.h"
#include "job/reader.h"
#include "match/play/match.h"
#include "match/read/sources.h"
#include "player/identity.h"

enum { TIMES_POSITIONS = 4, LEAST_GAMES = 20 };
// The chance of calling an equal player better, of calling it worse, and of giving up on a lead.
#define ERROR_RATE 0.02
// This many games show this lead nine times in ten.
#define REFERENCE_GAMES 600.0
#define REFERENCE_ELO 50.0

static const Rules rules = {.max_moves = 120, .win = {500, 3}, .draw = {15, 6, 30}};

guint duel_default_games(const RatingPlan *plan) {
    guint games = TIMES_POSITIONS * 2 * plan->suite->items->len / PLIES_IN_A_GAME;
    return MAX(LEAST_GAMES, games / 2 * 2);
}

guint duel_stored_games(const char *path) {
    g_autoptr(RunHeader) games = run_part_header(path, PART_GAMES),
                         positions = run_file_header(path);
    if (games || !positions)
        return games ? games->tasks : 0;
    RatingPlan plan = rating_plan_of(positions);
    suite_free(plan.suite);
    return plan.games;
}

SprtPlan duel_test(guint games) {
    return (SprtPlan){0, fmax(1, round(REFERENCE_ELO * sqrt(REFERENCE_GAMES / games))), ERROR_RATE,
                      ERROR_RATE, .is_two_sided = true};
}

JobResult *duel_play(PlayerSpec *const players[2], const RatingPlan *plan, const char *path,
                     JobOptions options, GError **error) {
    g_autoptr(RunHeader) begun = run_part_header(path, PART_GAMES);
    if (begun && begun->tasks != plan->games)
        return refuse_null(
            error, ERROR_INPUT,
            "the test in %s was set up for --games %u; start a new run for another number", path,
            begun->tasks);
    g_autoptr(GPtrArray) rivals = g_ptr_array_new();
    g_ptr_array_add(rivals, players[1]);
    g_ptr_array_add(rivals, players[0]);
    MatchSettings settings = {rivals,
                              .games = plan->games,
                              .openings.max_plies = PGN_MAX_PLIES,
                              .seed = plan->seed,
                              .rules = rules,
                              .sprt = duel_test(plan->games)};
    options.path = path;
    options.part = PART_GAMES;
    options.resume = true;
    return match_run(&settings, &options, error);
}

void duel_judge(const MatchScore *score, Duel *duel) {
    duel->elo = match_score_elo_within(
        score, sprt_start(&(SprtPlan){.alpha = ERROR_RATE, .beta = ERROR_RATE}).upper);
    // A clean sweep counts as if one more game had been drawn.
    if (isinf(duel->elo.value))
        duel->elo.value = copysign(ELO_PER_LOGIT * log(2 * match_score_moments(score).games + 1),
                                   duel->elo.value);
    duel->verdict = paired_verdict_of(duel->elo);
}

// The header of the games that the player of `own` played against that of `other`; or NULL.
static RunHeader *games_against(const RatingRun *own, const RatingRun *other) {
    g_autoptr(RunHeader) header = run_part_header(own->path, PART_GAMES);
    if (!header || header->players->len != 2)
        return NULL;
    g_autofree char *difference = player_difference(run_header_player(header, 1), &other->player);
    return difference ? NULL : g_steal_pointer(&header);
}

bool duel_load(const RatingRun *first, const RatingRun *second, Duel *duel, GError **error) {
    *duel = (Duel){.is_finished = !second->plan.is_comparison || !second->plan.games,
                   .elo = NO_INTERVAL};
    g_autoptr(RunHeader) header = games_against(second, first),
                         reversed = header ? NULL : games_against(first, second);
    if (!header && !reversed)
        return true;
    g_autofree char *name = text_line(run_header_player(header ? header : reversed, !header)->name);
    MatchSources sources = {(const char *[]){(header ? second : first)->path, NULL},
                            header ? NULL : name};
    g_autoptr(MatchSummary) match = match_summary_pool(&sources, error);
    if (!match || !match->sprt)
        return match;
    duel->is_finished = match_summary_sprt_is_over(match);
    if (match_score_pairs(&match->sprt->score) > 0) {
        duel_judge(&match->sprt->score, duel);
        duel->match = g_steal_pointer(&match);
    }
    return true;
}

#include "match/match.h"

#include "base/seed.h"
#include "chess/pgn_write.h"
#include "match/climb.h"
#include "match/extend.h"
#include "match/names.h"
#include "match/openings.h"
#include "match/record.h"
#include "match/referee.h"
#include "match/schedule.h"

#include <math.h>

// Further passes through the built-in book add these random plies, so that games do not repeat.
enum { REPEAT_PLIES = 2 };

typedef struct {
    const MatchSettings *settings;
    Sprt sprt;
    Climb *climb;            // on the ladder; else NULL
    guint by_half_points[3]; // the games of each pairing's first player
} Match;

static void warn_of_fault(const MatchSettings *settings, guint task, const GameRecord *game) {
    Color side = game_position(game->played->game)->turn;
    const PlayerInfo *last = &player_spec_at(settings->players, game->players[side])->info;
    if (game->played->failure == OUTCOME_MOVE || !player_is_engine(last))
        return;
    g_autofree char *description = played_describe(game->played);
    g_warning("game %u, %s: %s", task + 1, last->name, description);
}

static Game *opening_at(const MatchSettings *settings, guint index) {
    Game *opening = book_opening(settings->book, index);
    bool repeats = book_is_built_in(settings->book) && index >= book_size(settings->book);
    opening_add_random(opening, MAX(settings->random_plies, repeats ? REPEAT_PLIES : 0),
                       seed_derive(seed_derive_text(settings->seed, "opening"), index));
    return opening;
}

// Only the engines that play next stay in memory: on the ladder, the neighbouring rungs too.
static void dismiss_others(Worker *worker, const MatchSettings *settings, guint white,
                           guint black) {
    guint reach = settings->is_ladder, later = MAX(white, black);
    for (guint i = 0; i < settings->players->len; i++)
        if (i != MIN(white, black) && (i + reach < later || i > later + reach))
            worker_dismiss(worker, i);
}

static void *perform(Worker *worker, guint task, void *data, GError **error) {
    const Match *match = data;
    const MatchSettings *settings = match->settings;
    ScheduledGame scheduled = schedule_game(settings, task);
    if (match->climb)
        scheduled.players[color_other(scheduled.first)] = climb_rung(match->climb, task);
    guint white = scheduled.players[WHITE], black = scheduled.players[BLACK];
    dismiss_others(worker, settings, white, black);
    Opponent opponents[] = {{white, player_spec_at(settings->players, white)->limit},
                            {black, player_spec_at(settings->players, black)->limit}};
    g_autoptr(Game) opening = opening_at(settings, scheduled.opening);
    gint64 started = g_get_monotonic_time();
    Rules rules = match_rules(settings, scheduled.players);
    PlayedGame *played =
        referee_play(worker, opponents, opening, &rules, seed_derive(settings->seed, task), error);
    if (!played)
        return NULL;
    GameRecord game = {.played = played,
                       .players = {white, black},
                       .pair = scheduled.opening,
                       .date = pgn_today(),
                       .time_ms = (g_get_monotonic_time() - started) / 1000};
    warn_of_fault(settings, task, &game);
    return g_memdup2(&game, sizeof game);
}

// NULL where a damaged record names no player.
static const PlayerSpec *player_of(const GameRecord *game, Color side, const GPtrArray *players) {
    return game->players[side] < players->len ? player_spec_at(players, game->players[side]) : NULL;
}

static double cost_of(const void *record, const GPtrArray *players) {
    const GameRecord *game = record;
    Spending spending = {0};
    for (Color side = WHITE; side <= BLACK; side++) {
        const PlayerSpec *spec = player_of(game, side, players);
        const SideTotals *totals = &game->played->sides[side];
        if (spec)
            spending_add(&spending, player_spending(&spec->info, totals->input_tokens,
                                                    totals->cached_tokens, totals->output_tokens));
    }
    return spending.cost;
}

static void note_versions(const GameRecord *game, const GPtrArray *players) {
    for (Color side = WHITE; side <= BLACK; side++)
        if (player_of(game, side, players))
            player_spec_note_version(player_of(game, side, players),
                                     game->played->sides[side].version);
}

static bool take(void *record, void *data, GError **error) {
    Match *match = data;
    g_autoptr(GameRecord) game = record;
    guint task = game->record.task;
    Color first = schedule_game(match->settings, task).first;
    int half_points = result_half_points(game->played->result, first);
    guint opponent = game->players[color_other(first)];
    if (match->climb && (opponent == 0 || opponent >= match->settings->players->len))
        return refuse(error, ERROR_INPUT, "game %u was not played against a rung", task + 1);
    if (match->climb)
        climb_add(match->climb, opponent, half_points);
    note_versions(game, match->settings->players);
    match->by_half_points[half_points]++;
    if (match_has_sprt(match->settings))
        sprt_add(&match->sprt, task, half_points);
    return true;
}

static Next until_verdict(void *match, G_GNUC_UNUSED guint task) {
    return ((const Match *)match)->sprt.verdict == SPRT_UNDECIDED ? NEXT_START : NEXT_NONE;
}

static Next next_on_ladder(void *match, guint task) {
    return climb_next(((const Match *)match)->climb, task);
}

static char *status(void *data) {
    const Match *match = data;
    const guint *games = match->by_half_points;
    GString *text = g_string_new(NULL);
    if (!match->settings->round_robin)
        g_string_printf(text, "+%u =%u -%u", games[2], games[1], games[0]);
    if (match_has_sprt(match->settings))
        g_string_append_printf(text, " LLR %.2f", match->sprt.llr);
    if (match->climb && isfinite(climb_rating(match->climb).elo))
        g_string_append_printf(text, " Elo %.0f ±%.0f", climb_rating(match->climb).elo,
                               elo_rating_margin(climb_rating(match->climb)));
    return g_string_free(text, FALSE);
}

// Repeated games would count as independent, and make the interval too narrow.
static bool check_variety(const MatchSettings *settings, GError **error) {
    guint distinct = 2 * book_size(settings->book);
    if (!match_can_repeat(settings) || book_is_built_in(settings->book) ||
        settings->games <= distinct)
        return true;
    if (match_has_sprt(settings) && distinct == 2)
        return refuse(error, ERROR_INPUT,
                      "--sprt would judge the same two games again and again; "
                      "use --openings " BOOK_BALANCED ", or add --random-plies 4");
    g_warning("openings repeat after %u games, and so may whole games; vary them with "
              "--random-plies 4 or more --openings",
              distinct);
    return true;
}

static Climb *start_climb(const MatchSettings *settings) {
    g_autofree double *elos = g_new(double, settings->players->len);
    for (guint i = 0; i < settings->players->len; i++)
        elos[i] = player_spec_at(settings->players, i)->info.settings.elo;
    return climb_new(elos, settings->players->len, settings->games, settings->precision);
}

// A worker runs the player and three rungs at most.
static guint ladder_workers(const GPtrArray *players) {
    g_autoptr(GPtrArray) running = g_ptr_array_new();
    for (guint i = 0; i < players->len; i++)
        if (i == 0 || i + 3 >= players->len)
            g_ptr_array_add(running, players->pdata[i]);
    return MIN(workers_for_machine(running), CLIMB_MAX_GAMES_AT_ONCE);
}

JobResult *match_run(MatchSettings *settings, const JobOptions *options, GError **error) {
    if (!check_variety(settings, error))
        return NULL;
    match_settle_clock(settings);
    match_names_make_distinct(settings->players);
    g_autoptr(json_t) plan = match_plan_json(settings), about = match_about_json(settings);
    g_autoptr(Climb) climb = settings->is_ladder ? start_climb(settings) : NULL;
    Job job = {.kind = "match",
               .unit = "games",
               .tasks = (guint)MIN(schedule_games(settings), G_MAXUINT),
               .tasks_per_unit = 2,
               .players = settings->players,
               .plan = plan,
               .about = about,
               .format = game_record_format,
               .data = &(Match){settings, sprt_start(&settings->sprt), climb},
               .next = climb                      ? next_on_ladder
                       : match_has_sprt(settings) ? until_verdict
                                                  : NULL,
               .perform = perform,
               .take = take,
               .status = status,
               .cost = cost_of};
    JobOptions own = *options;
    if (climb && !own.jobs)
        own.jobs = ladder_workers(settings->players);
    g_autoptr(RunHeader) header = own.resume ? job_header(&job, &own) : NULL;
    return !header || match_extend(settings, header, &own, error) ? job_run(&job, &own, error)
                                                                  : NULL;
}

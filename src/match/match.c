#include "match/match.h"

#include "base/seed.h"
#include "chess/pgn_write.h"
#include "match/names.h"
#include "match/openings.h"
#include "match/record.h"
#include "match/referee.h"
#include "match/schedule.h"

#include <math.h>

typedef struct {
    const MatchSettings *settings;
    Sprt sprt;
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

static void *perform(Worker *worker, guint task, void *data, GError **error) {
    const MatchSettings *settings = ((const Match *)data)->settings;
    ScheduledGame scheduled = schedule_game(settings, task);
    guint white = scheduled.players[WHITE], black = scheduled.players[BLACK];
    for (guint i = 0; i < settings->players->len; i++)
        if (i != white && i != black)
            worker_dismiss(worker, i);
    Opponent opponents[] = {{white, player_spec_at(settings->players, white)->limit},
                            {black, player_spec_at(settings->players, black)->limit}};
    g_autoptr(Game) opening = book_opening(settings->book, scheduled.opening);
    opening_add_random(opening, settings->random_plies,
                       seed_derive(seed_derive_text(settings->seed, "opening"), scheduled.opening));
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

static bool take(void *record, void *data, G_GNUC_UNUSED GError **error) {
    Match *match = data;
    g_autoptr(GameRecord) game = record;
    guint task = game->record.task;
    int half_points =
        result_half_points(game->played->result, schedule_game(match->settings, task).first);
    match->by_half_points[half_points]++;
    if (match_has_sprt(match->settings))
        sprt_add(&match->sprt, task, half_points);
    return true;
}

static Next until_verdict(void *match, G_GNUC_UNUSED guint task) {
    return ((const Match *)match)->sprt.verdict == SPRT_UNDECIDED ? NEXT_START : NEXT_NONE;
}

static char *status(void *data) {
    const Match *match = data;
    const guint *games = match->by_half_points;
    GString *text = g_string_new(NULL);
    if (!match->settings->round_robin)
        g_string_printf(text, "+%u =%u -%u", games[2], games[1], games[0]);
    if (match_has_sprt(match->settings))
        g_string_append_printf(text, " LLR %.2f", match->sprt.llr);
    return g_string_free(text, FALSE);
}

// Repeated games would count as independent, and make the interval too narrow.
static bool check_variety(const MatchSettings *settings, GError **error) {
    guint steady = 0;
    for (guint i = 0; i < settings->players->len; i++) {
        const PlayerInfo *player = &player_spec_at(settings->players, i)->info;
        steady += player->kind != PLAYER_RANDOM && player->kind != PLAYER_HUMAN &&
                  isnan(player->settings.random_moves);
    }
    guint distinct = 2 * book_size(settings->book);
    if (steady < 2 || settings->random_plies || settings->games <= distinct)
        return true;
    if (match_has_sprt(settings) && distinct == 2)
        return refuse(error, ERROR_INPUT,
                      "--sprt would judge the same two games again and again; "
                      "add --random-plies 4 or --openings");
    g_warning("openings repeat after %u games, and so may whole games; vary them with "
              "--random-plies 4 or more --openings",
              distinct);
    return true;
}

JobResult *match_run(MatchSettings *settings, const JobOptions *options, GError **error) {
    if (!check_variety(settings, error))
        return NULL;
    match_settle_clock(settings);
    match_names_make_distinct(settings->players);
    g_autoptr(json_t) plan = match_plan_json(settings);
    Job job = {.kind = "match",
               .unit = "games",
               .tasks = (guint)MIN(schedule_games(settings), G_MAXUINT),
               .tasks_per_unit = 2,
               .players = settings->players,
               .plan = plan,
               .format = game_record_format,
               .data = &(Match){settings, sprt_start(&settings->sprt)},
               .next = match_has_sprt(settings) ? until_verdict : NULL,
               .perform = perform,
               .take = take,
               .status = status};
    return job_run(&job, options, error);
}

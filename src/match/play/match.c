#include "match/play/match.h"

#include "base/seed.h"
#include "chess/pgn/writer.h"
#include "match/names.h"
#include "match/play/climb.h"
#include "match/play/defaults.h"
#include "match/play/growth.h"
#include "match/play/openings.h"
#include "match/play/referee.h"
#include "match/play/schedule.h"
#include "match/read/games.h"
#include "match/record.h"
#include "match/seen_games.h"
#include "match/tally.h"

#include <math.h>

// Further passes through the built-in book add these random plies, so that games do not repeat.
enum { REPEAT_PLIES = 2 };

typedef struct {
    const MatchSettings *settings;
    const RunHeader *header;
    SeenGames *seen;
    Tally *tally;
    const MatchSummary *summary; // of the games so far
    Climb *climb;                // on the ladder; else NULL
} Match;

// A rung's fault says nothing about the player, so that game is played again on --resume.
static bool check_fault(const MatchSettings *settings, guint task, const GameRecord *game,
                        GError **error) {
    guint index = game->players[game_position(game->played->game)->turn];
    const PlayerInfo *last = &player_spec_at(settings->players, index)->info;
    if (game->played->failure == OUTCOME_MOVE || !player_is_engine(last))
        return true;
    g_autofree char *description = played_describe(game->played);
    if (settings->is_ladder && index > 0)
        return refuse(error, ERROR_FATAL,
                      "the opponent %s failed in game %u, which is not rated: %s", last->name,
                      task + 1, description);
    g_warning("game %u, %s: %s", task + 1, last->name, description);
    return true;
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

static gint64 tokens_of(const PlayedGame *played) {
    const Effort *sides = played->sides;
    return sides[WHITE].input_tokens + sides[WHITE].output_tokens + sides[BLACK].input_tokens +
           sides[BLACK].output_tokens;
}

static void *go_on(Worker *worker, guint task, const void *record, void *data, GError **error) {
    const Match *match = data;
    const GameRecord *earlier = record;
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
    guint64 seed = seed_derive(settings->seed, task);
    Referee *referee = earlier ? referee_resume(earlier->played, &rules, seed)
                               : referee_new(opening, &rules, seed);
    bool is_finished = referee_finish(referee, worker, opponents, error);
    gint64 time_ms = (g_get_monotonic_time() - started) / 1000;
    g_autoptr(GameRecord) game = g_new(GameRecord, 1);
    *game = (GameRecord){.played = referee_release(referee),
                         .players = {white, black},
                         .pair = scheduled.opening,
                         .date = pgn_today(),
                         .time_ms = time_ms + (earlier ? earlier->time_ms : 0)};
    // Only moves that were paid for are worth keeping: engines start again with a clear memory.
    bool is_kept = is_finished
                       ? check_fault(settings, task, game, error)
                       : tokens_of(game->played) > (earlier ? tokens_of(earlier->played) : 0);
    return is_kept ? g_steal_pointer(&game) : NULL;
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
        if (spec)
            spending_add(&spending, player_spending(&spec->info, &game->played->sides[side]));
    }
    return spending.cost;
}

static void note_versions(const GameRecord *game, const GPtrArray *players) {
    for (Color side = WHITE; side <= BLACK; side++)
        if (player_of(game, side, players))
            player_spec_note_version(player_of(game, side, players),
                                     game->played->sides[side].version);
}

static bool count(const GameRow *read, void *data, G_GNUC_UNUSED GError **error) {
    Match *match = data;
    GameRow row = *read;
    seen_games_judge(match->seen, &row);
    tally_add(match->tally, &row);
    return true;
}

static bool take(void *record, void *data, GError **error) {
    Match *match = data;
    g_autoptr(GameRecord) game = record;
    guint task = game->record.task;
    Color first = schedule_game(match->settings, task).first;
    guint opponent = game->players[color_other(first)], before = match->summary->games;
    if (match->climb && (opponent == 0 || opponent >= match->settings->players->len))
        return refuse(error, ERROR_INPUT, "game %u was not played against a rung", task + 1);
    if (!games_take_record(match->header, game, count, match, error))
        return false;
    if (match->climb)
        climb_add(match->climb, opponent,
                  match->summary->games > before ? result_half_points(game->played->result, first)
                                                 : -1);
    note_versions(game, match->settings->players);
    return true;
}

static Next until_verdict(void *match, G_GNUC_UNUSED guint task) {
    const MatchSummary *summary = ((const Match *)match)->summary;
    return summary->sprt->verdict == SPRT_UNDECIDED && !summary->is_exhausted ? NEXT_START
                                                                              : NEXT_NONE;
}

static Next next_on_ladder(void *data, guint task) {
    const Match *match = data;
    return match->summary->is_exhausted ? NEXT_NONE : climb_next(match->climb, task);
}

static char *status(void *data) {
    const Match *match = data;
    const Standing *first = &((const MatchPlayer *)match->summary->players->pdata[0])->all;
    GString *text = g_string_new(NULL);
    if (!match->settings->round_robin)
        g_string_printf(text, "+%u =%u -%u", (guint)first->wins, (guint)first->draws,
                        (guint)first->losses);
    if (match_has_sprt(match->settings))
        g_string_append_printf(text, " LLR %.2f", match->summary->sprt->llr);
    if (match->climb && isfinite(climb_rating(match->climb).value))
        g_string_append_printf(text, " Elo %.0f ±%.0f", climb_rating(match->climb).value,
                               interval_margin(climb_rating(match->climb)));
    return g_string_free(text, FALSE);
}

static bool check_variety(const MatchSettings *settings, GError **error) {
    return !match_has_sprt(settings) || !match_can_repeat(settings) || settings->games <= 2 ||
           book_size(settings->book) > 1 ||
           refuse(error, ERROR_INPUT,
                  "--sprt would judge the same two games again and again; "
                  "use --openings " BOOK_BALANCED ", or add --random-plies 4");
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

static JobResult *play(const MatchSettings *settings, const JobOptions *options, GError **error) {
    g_autoptr(json_t) plan = match_plan_json(settings), about = match_about_json(settings);
    g_autoptr(Climb) climb = settings->is_ladder ? start_climb(settings) : NULL;
    g_autoptr(MatchSummary) summary = match_summary_new((const char *[]){"", NULL});
    g_autoptr(Tally) tally = tally_new(summary);
    g_autoptr(SeenGames) seen = seen_games_new((const char *const *)summary->paths);
    tally_announce(tally, player_spec_at(settings->players, 0)->info.name);
    if (match_has_sprt(settings))
        tally_test(tally, &settings->sprt, true);
    Match match = {settings, NULL, seen, tally, summary, climb};
    Job job = {.kind = "match",
               .unit = "games",
               .tasks = (guint)MIN(schedule_games(settings), G_MAXUINT),
               .tasks_per_unit = 2,
               .players = settings->players,
               .plan = plan,
               .about = about,
               .format = game_record_format,
               .data = &match,
               .next = climb                      ? next_on_ladder
                       : match_has_sprt(settings) ? until_verdict
                                                  : NULL,
               .go_on = go_on,
               .take = take,
               .status = status,
               .cost = cost_of,
               .growth = match_growth(settings)};
    g_autoptr(RunHeader) header = job_header(&job, options);
    match.header = header;
    return job_run(&job, options, error);
}

JobResult *match_run(MatchSettings *settings, const JobOptions *options, GError **error) {
    match_settle_clock(settings);
    JobOptions own = *options;
    match_fill_in(settings, &own);
    g_autoptr(Book) book = book_load(&settings->openings, error);
    settings->book = book;
    if (!book || !check_variety(settings, error))
        return NULL;
    g_autoptr(GPtrArray) infos = g_ptr_array_new();
    for (guint i = 0; i < settings->players->len; i++)
        g_ptr_array_add(infos, &player_spec_at(settings->players, i)->info);
    match_names_make_distinct(infos);
    own.keeps_size = true; // match_fill_in has looked for a run that can grow
    if (settings->is_ladder && !own.jobs)
        own.jobs = ladder_workers(settings->players);
    return play(settings, &own, error);
}

#include "run/match.h"

#include "base/seed.h"
#include "chess/pgn_write.h"
#include "run/match_names.h"
#include "run/openings.h"
#include "store/game_record.h"

typedef struct {
    const Match *match;
    GArray *pairings; // guint[2]
    Sprt *sprt;
    guint by_half_points[3]; // the games of each pairing's first player
} Running;

typedef struct {
    const guint *pairing;
    guint opening;
    Color first; // the colour of the pairing's first player
} Fixture;

// One pairing's pairs follow another's, so that workers seldom change engines. When the number of
// games is odd, the single games come last.
static Fixture fixture_of(const Running *running, guint task) {
    guint paired = running->match->games / 2 * 2, all_paired = paired * running->pairings->len;
    guint pairing = task < all_paired ? task / paired : task - all_paired;
    guint game = task < all_paired ? task % paired : paired;
    return (Fixture){&g_array_index(running->pairings, guint, 2 * (gsize)pairing), game / 2,
                     game % 2 ? BLACK : WHITE};
}

static void warn_of_fault(const Match *match, guint task, const Seat *seats,
                          const PlayedGame *played) {
    const PlayerSpec *last = match->players->pdata[seats[game_position(played->game)->turn].player];
    if (played->failure == OUTCOME_MOVE || !player_spec_is_engine(last))
        return;
    g_autofree char *description = played_describe(played);
    g_warning("game %u, %s: %s", task + 1, last->name, description);
}

static json_t *perform(Crew *crew, guint task, void *data, GError **error) {
    const Running *running = data;
    const Match *match = running->match;
    Fixture fixture = fixture_of(running, task);
    Seat seats[2] = {0};
    for (guint i = 0; i < match->players->len; i++) {
        Seat seat = {i, ((const PlayerSpec *)match->players->pdata[i])->limit};
        if (i == fixture.pairing[0])
            seats[fixture.first] = seat;
        else if (i == fixture.pairing[1])
            seats[color_other(fixture.first)] = seat;
        else
            crew_dismiss(crew, i);
    }
    g_autoptr(Game) opening = book_opening(match->book, fixture.opening);
    opening_add_random(opening, match->random_plies,
                       seed_derive(seed_derive_text(match->seed, "opening"), fixture.opening));
    gint64 started = g_get_monotonic_time();
    g_autoptr(PlayedGame) played =
        referee_play(crew, seats, opening, &match->rules, seed_derive(match->seed, task), error);
    if (!played)
        return NULL;
    warn_of_fault(match, task, seats, played);
    g_autofree char *date = pgn_today();
    json_t *record = game_record_new(played);
    field_set_int(record, "white", seats[WHITE].player);
    field_set_int(record, "black", seats[BLACK].player);
    field_set_int(record, "pair", fixture.opening);
    field_set_text(record, "date", date);
    field_set_int(record, "time_ms", (g_get_monotonic_time() - started) / 1000);
    return record;
}

static bool collect(json_t *record, void *data, GError **error) {
    Running *running = data;
    guint task = (guint)field_int(record, "task", 0);
    GameResult result;
    if (!result_parse(field_text(record, "result", ""), &result) || result == RESULT_NONE)
        return refuse(error, ERROR_INPUT, "the game has no result");
    int half_points = result_half_points(result, fixture_of(running, task).first);
    running->by_half_points[half_points]++;
    if (running->sprt)
        sprt_add(running->sprt, task, half_points);
    return true;
}

static bool is_decided(void *data) {
    const Running *running = data;
    return running->sprt && running->sprt->verdict != SPRT_UNDECIDED;
}

static char *status(void *data) {
    const Running *running = data;
    const guint *games = running->by_half_points;
    GString *text = g_string_new(NULL);
    if (!running->match->round_robin)
        g_string_printf(text, "+%u =%u -%u", games[2], games[1], games[0]);
    if (running->sprt)
        g_string_append_printf(text, " LLR %.2f", running->sprt->llr);
    return g_string_free(text, FALSE);
}

static GArray *list_pairings(const Match *match) {
    GArray *pairings = g_array_new(FALSE, FALSE, sizeof(guint[2]));
    for (guint first = 0; first < (match->round_robin ? match->players->len : 1); first++)
        for (guint second = first + 1; second < match->players->len; second++)
            g_array_append_vals(pairings, (guint[]){first, second}, 1);
    return pairings;
}

static json_t *describe_plan(const Match *match) {
    const Rules *rules = &match->rules;
    json_t *plan = json_object();
    g_autofree char *clock = rules_time_control(rules);
    field_set_int(plan, "games", match->games);
    field_set_flag(plan, "round-robin", match->round_robin);
    field_set_text(plan, "openings", book_digest(match->book));
    field_set_int(plan, "random-plies", match->random_plies);
    field_set_int(plan, "seed", (gint64)match->seed);
    field_set_text(plan, "clock", clock);
    field_set_int(plan, "clock-margin", rules->margin_ms);
    field_set_int(plan, "max-moves", rules->max_moves);
    field_set(plan, "adjudicate-win", json_pack("[ii]", rules->win_score, rules->win_moves));
    field_set(plan, "adjudicate-draw",
              json_pack("[iii]", rules->draw_score, rules->draw_moves, rules->draw_after));
    if (match->sprt)
        field_set(plan, "sprt", sprt_plan_to_json(match->sprt));
    return plan;
}

JobResult *match_run(const Match *match, const JobOptions *options, GError **error) {
    match_names_make_distinct(match->players);
    g_autoptr(GArray) pairings = list_pairings(match);
    g_autoptr(Sprt) sprt = match->sprt ? sprt_new(match->sprt) : NULL;
    g_autoptr(json_t) plan = describe_plan(match);
    Running running = {match, pairings, sprt};
    Job job = {.kind = "match",
               .unit = "games",
               .tasks = (guint)MIN((guint64)match->games * pairings->len, G_MAXUINT),
               .tasks_per_unit = 2,
               .players = match->players,
               .plan = plan,
               .data = &running,
               .perform = perform,
               .collect = collect,
               .is_decided = is_decided,
               .is_sequential = sprt != NULL,
               .status = status};
    return job_run(&job, options, error);
}

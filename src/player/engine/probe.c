// Trial searches that catch an engine ignoring its limit. Only evidence counts: an engine that
// reports nothing, or fails here, gets its chance in the run.
#include "player/engine/engine.h"

#include "chess/fen.h"

enum { TRIAL_NODES = 5000, TRIAL_DEPTH = 4, OVERRUN_NODES = 50000, OVERRUN_PLIES = 4 };
enum { TRIAL_MS = 50, CLOCK_TRIAL_MS = 200, LONG_TRIAL_MS = 1000, TRIAL_SECONDS = 2 };
enum { INSTANT_US = 10 * 1000 };

// A quiet middlegame that is in no opening book.
static const char trial_fen[] = "r2q1rk1/1b1nbpp1/pp2pn1p/2pp4/P2P1B1P/2PBPN2/1P1NQPP1/R4RK1 w - -";

static Answer *try_limit(Engine *engine, Limit limit, double seconds) {
    Position position;
    fen_parse(trial_fen, &position, NULL);
    g_autoptr(Game) game = game_new(&position);
    Request request = {.game = game, .limit = limit, .new_game = true};
    Answer *answer = engine_ask(engine, &request, seconds, NULL);
    return answer ? answer : answer_new(OUTCOME_NO_ANSWER, MOVE_NONE);
}

static Answer *try_twice(Engine *engine, Limit limit) {
    Answer *first = try_limit(engine, limit, TRIAL_SECONDS);
    g_autoptr(Answer) second =
        engine->forgets && first->nodes ? try_limit(engine, limit, TRIAL_SECONDS) : NULL;
    engine->forgets = second && second->move == first->move && second->nodes == first->nodes &&
                      second->depth == first->depth && second->score == first->score;
    return first;
}

static bool probe_nodes(Engine *engine, GError **error) {
    gint64 asked = MIN(engine->spec->limit.nodes, TRIAL_NODES);
    g_autoptr(Answer) answer = try_twice(engine, (Limit){.nodes = asked});
    bool too_many = answer->nodes > OVERRUN_NODES;
    bool too_few =
        answer->move && answer->depth <= 1 && answer->nodes > 0 && answer->nodes * 4 < asked;
    // The count may be that of the last whole iteration, and then it grows with the limit.
    g_autoptr(Answer) longer =
        too_few ? try_limit(engine, (Limit){.nodes = OVERRUN_NODES}, TRIAL_SECONDS) : NULL;
    return !(too_many || (too_few && longer->nodes == answer->nodes)) ||
           refuse(error, ERROR_INPUT,
                  "%s ignores --nodes: asked for %" G_GINT64_FORMAT
                  ", it searched %" G_GINT64_FORMAT ". Use --depth or --movetime",
                  engine->spec->info.name, asked, answer->nodes);
}

static bool probe_depth(Engine *engine, GError **error) {
    int asked = MIN(engine->spec->limit.depth, TRIAL_DEPTH);
    g_autoptr(Answer) answer = try_twice(engine, (Limit){.depth = asked});
    return answer->depth <= asked + OVERRUN_PLIES ||
           refuse(error, ERROR_INPUT,
                  "%s ignores --depth: asked for %d, it searched to %d. Use --movetime",
                  engine->spec->info.name, asked, answer->depth);
}

static Answer *try_movetime(Engine *engine, bool by_clock, gint64 movetime_ms, double seconds) {
    ((EngineProgram *)engine->spec->prepared)->needs_clock = by_clock;
    return try_limit(engine, (Limit){.movetime_ms = movetime_ms}, seconds);
}

static bool is_instant(const Answer *answer) {
    return answer->move && answer->time_us < INSTANT_US;
}

// Without a clock, such an engine searches for ever, dies, or moves at once for lack of time. It
// must fail again after it has done well on a clock: a first search may be slow for other reasons.
static bool knows_only_the_clock(Engine *engine) {
    gint64 asked_ms = MAX(TRIAL_MS, engine->program->protocol->movetime_unit_ms);
    double seconds = (double)asked_ms / 1000 + 0.5;
    g_autoptr(Answer) first = try_movetime(engine, false, asked_ms, seconds);
    if (first->move && !is_instant(first))
        return false;
    g_autoptr(Answer) clocked = try_movetime(engine, true, CLOCK_TRIAL_MS, TRIAL_SECONDS);
    if (!clocked->move || (first->move && clocked->time_us < (gint64)4 * INSTANT_US))
        return false;
    seconds += 2 * (double)clocked->time_us / G_USEC_PER_SEC;
    // An engine that holds time back for overhead also moves at once, but not on a long time.
    g_autoptr(Answer) again = first->move ? try_movetime(engine, false, LONG_TRIAL_MS, 0.2)
                                          : try_movetime(engine, false, asked_ms, seconds);
    return first->move ? is_instant(again) : !again->move;
}

static void probe_movetime(Engine *engine) {
    EngineProgram *program = engine->spec->prepared;
    const Limit *limit = &engine->spec->limit;
    bool may_get_one =
        limit->movetime_ms || (!limit_is_set(limit) && !engine->spec->info.settings.clock);
    if (!may_get_one || limit->movetime_ms % program->protocol->movetime_unit_ms != 0)
        return;
    engine->forgets = false; // searches by time cannot show that
    program->needs_clock = knows_only_the_clock(engine);
    if (program->needs_clock)
        g_warning("%s does not know a fixed time for a move, so it gets that time as a share of a "
                  "clock",
                  engine->spec->info.name);
}

bool engine_probe_limit(Engine *engine, GError **error) {
    const Limit *limit = &engine->spec->limit;
    engine->forgets =
        engine->program->protocol == &uci_protocol && !engine->spec->info.settings.restart;
    if ((limit->nodes && !probe_nodes(engine, error)) ||
        (limit->depth && !probe_depth(engine, error)))
        return false;
    probe_movetime(engine);
    return true;
}

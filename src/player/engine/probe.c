// Trial searches that catch an engine ignoring a node or depth limit. Only evidence counts: an
// engine that reports nothing, or fails here, gets its chance in the run.
#include "player/engine/engine.h"

#include "chess/fen.h"

enum { TRIAL_NODES = 5000, TRIAL_DEPTH = 4, OVERRUN_NODES = 50000, OVERRUN_PLIES = 4 };

// A quiet middlegame that is in no opening book.
static const char trial_fen[] = "r2q1rk1/1b1nbpp1/pp2pn1p/2pp4/P2P1B1P/2PBPN2/1P1NQPP1/R4RK1 w - -";

static Answer *try_limit(Engine *engine, Limit limit) {
    Position position;
    fen_parse(trial_fen, &position, NULL);
    g_autoptr(Game) game = game_new(&position);
    Request request = {.game = game, .limit = limit, .new_game = true};
    Answer *answer = answer_new(OUTCOME_NO_ANSWER, MOVE_NONE);
    channel_allow(engine->channel, 2 * (engine->startup_us + G_USEC_PER_SEC));
    engine->program->protocol->set_position(engine, &request);
    channel_allow(engine->channel, (gint64)2 * G_USEC_PER_SEC);
    engine->program->protocol->search(engine, &request, answer);
    return answer;
}

static bool probe_nodes(Engine *engine, GError **error) {
    gint64 asked = MIN(engine->spec->limit.nodes, TRIAL_NODES);
    g_autoptr(Answer) answer = try_limit(engine, (Limit){.nodes = asked});
    bool too_many = answer->nodes > OVERRUN_NODES;
    bool too_few =
        answer->move && answer->depth <= 1 && answer->nodes > 0 && answer->nodes * 4 < asked;
    return !(too_many || too_few) ||
           refuse(error, ERROR_INPUT,
                  "%s ignores --nodes: asked for %" G_GINT64_FORMAT
                  ", it searched %" G_GINT64_FORMAT ". Use --depth or --movetime",
                  engine->spec->info.name, asked, answer->nodes);
}

static bool probe_depth(Engine *engine, GError **error) {
    int asked = MIN(engine->spec->limit.depth, TRIAL_DEPTH);
    g_autoptr(Answer) answer = try_limit(engine, (Limit){.depth = asked});
    return answer->depth <= asked + OVERRUN_PLIES ||
           refuse(error, ERROR_INPUT,
                  "%s ignores --depth: asked for %d, it searched to %d. Use --movetime",
                  engine->spec->info.name, asked, answer->depth);
}

bool engine_probe_limit(Engine *engine, GError **error) {
    const Limit *limit = &engine->spec->limit;
    return (!limit->nodes || probe_nodes(engine, error)) &&
           (!limit->depth || probe_depth(engine, error));
}

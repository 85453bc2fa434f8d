// All that an engine prints, from its greeting to its move, in both protocols. Any move that comes
// of it must be legal.
#include "../support/fuzz.h"
#include "chess/moves.h"
#include "player/engine/engine.h"

#include <signal.h>

static void check_answer(const Position *position, const Answer *answer) {
    g_assert(!answer->move || move_is_legal(position, answer->move));
    g_assert(ABS(answer->score) <= SCORE_MATE);
    for (guint i = 0; answer->lines && i < answer->lines->len; i++)
        g_assert(move_is_legal(position, g_array_index(answer->lines, Line, i).pv[0]));
}

static void listen_to(const char *path, const Protocol *protocol) {
    g_autoptr(Declaration) declared = declaration_new();
    g_autoptr(GPtrArray) setup = g_ptr_array_new_with_free_func(g_free);
    EngineProgram program = {(char *[]){"/bin/cat", (char *)path, NULL}, .protocol = protocol,
                             declared, setup};
    PlayerSpec spec = {{.name = "fuzz", .settings = player_settings_none()}, .prepared = &program};
    Engine engine = {&spec, &program, engine_greet(&spec, NULL, declared, NULL)};
    g_assert(engine.channel);
    if (engine.channel->status == PROCESS_OK && protocol->plan_setup(&program, &spec, NULL)) {
        Position initial = position_initial();
        g_autoptr(Game) game = game_new(&initial);
        g_autoptr(Answer) answer = answer_new(OUTCOME_NO_ANSWER, MOVE_NONE);
        Request request = {.game = game, .limit = {.depth = 2, .multipv = 3}, .new_game = true};
        protocol->set_position(&engine, &request);
        protocol->search(&engine, &request, answer);
        check_answer(&initial, answer);
    }
    engine_hang_up(&engine);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    signal(SIGPIPE, SIG_IGN);
    const char *path = fuzz_path(data, size);
    listen_to(path, &uci_protocol);
    listen_to(path, &xboard_protocol);
    return 0;
}

#include "author/mine/engines.h"

enum { DEFAULT_NODES = 2000000, SCOUT_DEPTH = 4, MIN_NODES = 500 };

static bool is_same(const Limit *a, const Limit *b) {
    return a->nodes == b->nodes && a->depth == b->depth && a->movetime_ms == b->movetime_ms;
}

MineEngines mine_engines_of(const GPtrArray *players) {
    const PlayerSpec *analyst = g_ptr_array_index(players, 0);
    MineEngines engines = {.deep = limit_is_set(&analyst->limit) ? analyst->limit
                                                                 : (Limit){.nodes = DEFAULT_NODES}};
    for (guint i = 1; i < players->len; i++) {
        // A limit before the first -e reaches every player, but is meant for the analyst.
        const Limit *own = &((const PlayerSpec *)g_ptr_array_index(players, i))->limit;
        bool has_own = limit_is_set(own) && !is_same(own, &analyst->limit);
        engines.scouts[engines.scout_count++] =
            (Opponent){i, has_own ? *own : (Limit){.depth = SCOUT_DEPTH}};
    }
    for (int depth = SCOUT_DEPTH; engines.scout_count < 2; depth -= 2)
        engines.scouts[engines.scout_count++] = (Opponent){0, {.depth = depth}};
    return engines;
}

static Limit share_of(Limit limit, int divisor) {
    if (limit.nodes)
        limit.nodes = MAX(limit.nodes / divisor, MIN(limit.nodes, MIN_NODES));
    if (limit.movetime_ms)
        limit.movetime_ms = MAX(limit.movetime_ms / divisor, 1);
    // A ply more takes about twice the work.
    if (limit.depth)
        limit.depth = MAX(limit.depth - g_bit_nth_msf((gulong)divisor, -1), 1);
    return limit;
}

Answer *mine_ask(MineWorker *worker, const Opponent *opponent, const Position *position,
                 GError **error) {
    Position bare = position_without_clocks(*position);
    g_autoptr(Game) game = game_new(&bare);
    Request request = {
        .game = game, .limit = opponent->limit, .new_game = true, .seed = position_hash(&bare)};
    Answer *answer = worker_play(worker->worker, opponent->player, &request, error);
    if (answer && answer->outcome != OUTCOME_MOVE)
        worker->faults++;
    return answer;
}

Answer *mine_analyse(MineWorker *worker, const Position *position, int lines, int divisor,
                     GError **error) {
    Opponent analyst = {0, share_of(worker->engines->deep, divisor)};
    analyst.limit.multipv = lines;
    return mine_ask(worker, &analyst, position, error);
}

#include "run/mine_team.h"

enum { DEFAULT_NODES = 2000000, SCOUT_DEPTH = 4, MIN_NODES = 500 };

static bool is_same(const Limit *a, const Limit *b) {
    return a->nodes == b->nodes && a->depth == b->depth && a->movetime_ms == b->movetime_ms;
}

Team team_of(const GPtrArray *players) {
    const PlayerSpec *analyst = g_ptr_array_index(players, 0);
    Team team = {.deep = limit_is_set(&analyst->limit) ? analyst->limit
                                                       : (Limit){.nodes = DEFAULT_NODES}};
    for (guint i = 1; i < players->len; i++) {
        // A limit before the first -e reaches every player, but is meant for the analyst.
        const Limit *own = &((const PlayerSpec *)g_ptr_array_index(players, i))->limit;
        bool has_own = limit_is_set(own) && !is_same(own, &analyst->limit);
        team.scouts[team.scout_count++] = (Seat){i, has_own ? *own : (Limit){.depth = SCOUT_DEPTH}};
    }
    for (int depth = SCOUT_DEPTH; team.scout_count < 2; depth -= 2)
        team.scouts[team.scout_count++] = (Seat){0, {.depth = depth}};
    return team;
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

Answer *team_ask(Shift *shift, const Seat *seat, const Position *position, GError **error) {
    Position bare = *position;
    bare.halfmove_clock = 0;
    bare.fullmove = 1;
    g_autoptr(Game) game = game_new(&bare);
    Request request = {
        .game = game, .limit = seat->limit, .new_game = true, .seed = position_hash(&bare)};
    Answer *answer = crew_play(shift->crew, seat->player, &request, error);
    if (answer && answer->outcome != OUTCOME_MOVE)
        shift->faults++;
    return answer;
}

Answer *team_analyse(Shift *shift, const Position *position, int lines, int divisor,
                     GError **error) {
    Seat analyst = {0, share_of(shift->team->deep, divisor)};
    analyst.limit.multipv = lines;
    return team_ask(shift, &analyst, position, error);
}

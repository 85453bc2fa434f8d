#include "player/class.h"

#include "base/seed.h"
#include "chess/moves.h"

static Answer *play(G_GNUC_UNUSED void *state, G_GNUC_UNUSED const PlayerSpec *spec,
                    const Request *request, G_GNUC_UNUSED GError **error) {
    guint64 draw = seed_derive(request->seed, game_plies(request->game));
    return answer_new(OUTCOME_MOVE, moves_pick(game_position(request->game), draw));
}

const PlayerClass random_class = {PLAYER_RANDOM, .play = play};

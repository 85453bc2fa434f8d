#include "match/play/openings.h"

#include "base/seed.h"
#include "chess/moves.h"

static bool add_random_move(Game *game, guint64 draw) {
    MoveList list;
    moves_generate(game_position(game), &list);
    for (int tried = 0; tried < list.count; tried++) {
        game_push(game, list.moves[(draw + (guint)tried) % (guint)list.count]);
        if (!game_ending(game))
            return true;
        game_pop(game);
    }
    return false;
}

void opening_add_random(Game *game, guint plies, guint64 seed) {
    for (guint ply = 0; ply < plies && add_random_move(game, seed_derive(seed, ply));)
        ply++;
}

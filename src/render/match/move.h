// One answer in a game, as `move --json` prints it.
#pragma once

#include "base/fields.h"
#include "chess/played.h"

json_t *move_to_json(const Game *game, const Answer *answer);

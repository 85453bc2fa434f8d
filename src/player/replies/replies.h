// The player replies:FILE, a language model whose replies were made elsewhere. It answers a request
// by its id, with one attempt, and fails with ERROR_MISSING when the file has no reply to it.
#pragma once

#include "player/class.h"

// Warns of the replies whose ids are not among `ids`, the texts of all that a run may ask.
void replies_warn_of_unknown(const PlayerSpec *spec, const GPtrArray *ids);

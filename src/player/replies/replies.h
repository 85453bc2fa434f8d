// The player replies:FILE, a language model whose replies were made elsewhere. It answers a request
// by its id, with one attempt, and fails with ERROR_MISSING when the file has no reply to it.
#pragma once

#include "player/class.h"

// The number of ids that the file answers, failed requests too.
size_t replies_count(const PlayerSpec *spec);
// Whether the file has a line for the request with this id.
bool replies_have(const PlayerSpec *spec, const char *id);
// Whether one of its ids matches the glob.
bool replies_match(const PlayerSpec *spec, const char *glob);
// Warns of the replies whose ids are not among `ids`, the texts of all that a run may ask.
void replies_warn_of_unknown(const PlayerSpec *spec, const GPtrArray *ids);

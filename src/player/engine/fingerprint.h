// Hashes what decides an engine's moves, so that another build or network is noticed.
#pragma once

#include "player/engine/engine.h"

// Of the command's program and arguments; of a script that an interpreter runs, the content. Newly
// allocated.
char *fingerprint_command(char **argv, const char *folder);
// PlayerInfo.parts, for an engine that is running.
json_t *fingerprint_parts(const Engine *engine);

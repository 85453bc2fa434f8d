// Finds options that would do nothing, because of the other options or of the kinds of player.
#pragma once

#include "cli/command.h"

// Judges Option.needs, .serves and .yields_to.
bool no_effect_check(const Command *command, const Arguments *arguments, GError **error);
// Warns of a value that none of the players who got it has a use for. `specs` are their
// PlayerSpecs.
void no_effect_check_players(const Arguments *arguments, const GPtrArray *specs);

// How `report` ranks the runs that its operands name.
#pragma once

#include "cli/command.h"

// Prints the leaderboard as text or JSON and writes the files that were asked for.
Status leaderboard_output(const Arguments *arguments, GError **error);

// Keeps a command from writing over its input, another of its outputs, or a file that is not its
// own.
#pragma once

#include "cli/command.h"

// Also fails for an output that could not be written, which should not show only after a long run.
bool paths_check(const Command *command, const Arguments *arguments, GError **error);

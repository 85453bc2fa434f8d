// Reads a command line into Arguments.
#pragma once

#include "cli/options/arguments.h"

// `words` are what follows the command's name.
bool parse_arguments(const Command *command, char **words, Arguments *arguments, GError **error);

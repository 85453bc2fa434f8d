// Turns a command line into Arguments, by a command's option tables.
#pragma once

#include "cli/command.h"

typedef struct {
    const char *heading;
    bool of_player;
    const Option *options;
} OptionGroup;

// Every table that the command takes, in the order of --help: a new array of OptionGroup.
GArray *parse_groups(const Command *command);

// `words` are what follows the command's name. The caller clears `arguments`, on failure too.
bool parse_arguments(const Command *command, char **words, Arguments *arguments, GError **error);
void arguments_clear(Arguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

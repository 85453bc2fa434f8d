// The options that a command takes, and the Arguments that hold their values.
#pragma once

#include "cli/command.h"

typedef struct {
    const Option *option; // NULL ends a list
    const char *heading;  // of its group in --help
    bool of_player;       // its field is in PlayerSettings
} CommandOption;

// Freed with g_free.
CommandOption *command_options(const Command *command);

// With no option given.
Arguments *arguments_new(const Command *command);
void arguments_free(const Command *command, Arguments *arguments);

// The first of the options with these names that was given, or NULL.
const char *arguments_given_among(const Arguments *arguments, const char *const *names);
// Fails when one was given that this kind of report would ignore. `subject` names it in the
// message.
bool arguments_check_report(const Arguments *arguments, ReportKind kind, const char *subject,
                            GError **error);

// --help, the man page and shell completion, all printed on stdout from the option tables.
#pragma once

#include "cli/options/arguments.h"

void help_print_overview(void);
void help_print_model_options(void);
void help_print_command(const Command *command);
void help_print_man_page(void);
void help_print_bash_completion(void);

// command_options in the order of --help: the common ones, and then group by group.
CommandOption *help_options(const Command *command);
// What an option does, with its default. Newly allocated.
char *help_of_option(const Option *option);

// --help, the man page and shell completion, all printed on stdout from the option tables.
#pragma once

#include "cli/command.h"

void help_print_overview(void);
void help_print_model_options(void);
void help_print_command(const Command *command);
void help_print_man_page(void);
void help_print_bash_completion(void);

// What an option does, with its default. Newly allocated.
char *help_of_option(const Option *option);

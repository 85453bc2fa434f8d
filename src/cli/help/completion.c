// Completion for bash.
#include "cli/help/help.h"

#include "base/resource.h"

#include <stdio.h>

// One "flag=values" word for each spelling; a flag without a value has no "=".
static void print_flag(const Option *option) {
    const char *values =
        option->value_name && strchr(option->value_name, '|') ? option->value_name : "";
    const char *equals = option->type == OPTION_FLAG ? "" : "=";
    printf(" --%s%s%s", option->name, equals, values);
    if (option->letter)
        printf(" -%c%s%s", option->letter, equals, values);
}

void help_print_bash_completion(void) {
    puts("declare -gA _sts_rating_flags=(");
    for (const Command *const *command = command_list(); *command; command++) {
        g_autofree CommandOption *options = command_options(*command);
        printf("    [%s]='--help", (*command)->name);
        for (const CommandOption *entry = options; entry->option; entry++)
            print_flag(entry->option);
        puts("'");
    }
    printf(")\n\n%s", resource_text("src/cli/completion.bash", NULL));
}

#include "cli/help/help.h"

#include <stdio.h>
#include <string.h>

enum { FLAG_COLUMNS = 26, LINE_COLUMNS = 96 };

static void print_examples(const char *examples) {
    g_auto(GStrv) lines = g_strsplit(examples, "\n", -1);
    puts("Examples:");
    for (char **line = lines; *line; line++)
        if (**line)
            printf("  %s\n", *line);
}

void help_print_overview(void) {
    print_examples("sts_rating -e ./my-engine\n"
                   "sts_rating -e llm:openai/MODEL\n"
                   "sts_rating match -e ./new -e ./old\n"
                   "sts_rating compare -e ./old -e ./new\n");
    puts("\nUsage: sts_rating [COMMAND] [OPTIONS]\n"
         "Tells how well a chess engine or a language model plays. With no command it rates.\n");
    for (const Command *const *command = command_list(); *command; command++)
        printf("  %-10s %s\n", (*command)->name, (*command)->summary);
    puts("\nsts_rating COMMAND --help gives a command's options, the common ones first.\n"
         "sts_rating --version gives the version.");
}

char *help_of_option(const Option *option) {
    return g_strconcat(option->help, option->initial ? " [" : NULL, option->initial, "]", NULL);
}

static void print_option(const Option *option) {
    g_autoptr(GString) flag = g_string_new(NULL);
    if (option->letter)
        g_string_printf(flag, "-%c, ", option->letter);
    g_string_append_printf(flag, "--%s", option->name);
    if (option->value_name)
        g_string_append_printf(flag, " %s", option->value_name);
    g_autofree char *help = help_of_option(option);
    printf("  %-*s %s\n", FLAG_COLUMNS, flag->str, help);
}

void help_print_model_options(void) {
    puts("Player options of llm:PROVIDER/MODEL:");
    for (const Option *option = llm_options; option->name; option++)
        print_option(option);
}

// Returns their number.
static int print_names(const Option *options) {
    int count = 0;
    for (int column = 0; options[count].name; count++) {
        if (column + strlen(options[count].name) > LINE_COLUMNS - strlen("  --")) {
            putchar('\n');
            column = 0;
        }
        column += printf("  --%s", options[count].name);
    }
    putchar('\n');
    return count;
}

// Moves the options of that name, or else of that heading, to the end of `sorted`.
static void take_group(GArray *sorted, CommandOption *options, const char *heading,
                       const char *name) {
    for (CommandOption *entry = options; entry->option; entry++) {
        if (g_strcmp0(name ? entry->option->name : entry->heading, name ? name : heading) != 0)
            continue;
        g_array_append_vals(sorted, &(CommandOption){entry->option, heading, entry->of_player}, 1);
        entry->heading = NULL;
    }
}

CommandOption *help_options(const Command *command) {
    g_autofree CommandOption *options = command_options(command);
    GArray *sorted = g_array_new(TRUE, FALSE, sizeof(CommandOption));
    g_auto(GStrv) common = g_strsplit(command->common ? command->common : "", " ", -1);
    for (char **name = common; *name; name++)
        take_group(sorted, options, "Common options", *name);
    for (const CommandOption *entry = options; entry->option; entry++)
        if (entry->heading)
            take_group(sorted, options, *common ? entry->heading : "Options",
                       *common ? NULL : entry->option->name);
    return (CommandOption *)g_array_free(sorted, FALSE);
}

// The options of language models are so many that they are only named.
void help_print_command(const Command *command) {
    print_examples(command->examples);
    printf("\nUsage: sts_rating %s %s\n%s.\n", command->name, command->usage, command->summary);
    g_autofree CommandOption *options = help_options(command);
    for (const CommandOption *entry = options; entry->option; entry++) {
        if (entry->option == llm_options) {
            printf("\n%s (`sts_rating help llm` describes these):\n", entry->heading);
            entry += print_names(llm_options) - 1;
            continue;
        }
        if (entry == options || entry->heading != entry[-1].heading)
            printf("\n%s:\n", entry->heading);
        print_option(entry->option);
        if (command->notes && entry->heading == options->heading &&
            entry[1].heading != entry->heading)
            printf("\n%s", command->notes);
    }
}

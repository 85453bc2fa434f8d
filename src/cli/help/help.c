#include "cli/help/help.h"

#include "cli/options/arguments.h"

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
    print_examples("sts_rating -e stockfish\n"
                   "sts_rating -f sts-v5 -e ./my-engine --movetime 200\n"
                   "sts_rating -e llm:openai/MODEL --limit 150\n"
                   "sts_rating compare -e ./old -e ./new --early-stop\n");
    puts("\nUsage: sts_rating [COMMAND] [OPTIONS]\n"
         "Tells how well a chess engine or a language model plays. With no command it rates.\n");
    for (const Command *const *command = command_list(); *command; command++)
        printf("  %-10s %s\n", (*command)->name, (*command)->summary);
    puts(
        "\nMain options of rating: -f SUITE, -e PLAYER, -t THREADS, -h HASH, --movetime MS, -j N.\n"
        "sts_rating COMMAND --help lists all of a command's options; --version gives the version.");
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

// The options of language models are so many that they are only named.
void help_print_command(const Command *command) {
    print_examples(command->examples);
    printf("\nUsage: sts_rating %s %s\n%s.\n", command->name, command->usage, command->summary);
    g_autofree CommandOption *options = command_options(command);
    for (const CommandOption *entry = options; entry->option; entry++) {
        if (entry->option == llm_options) {
            printf("\n%s (`sts_rating help llm` describes these):\n", entry->heading);
            entry += print_names(llm_options) - 1;
            continue;
        }
        if (entry->heading)
            printf("\n%s:\n", entry->heading);
        print_option(entry->option);
    }
}

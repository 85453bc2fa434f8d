#include "cli/help.h"

#include "cli/parse.h"

#include <stdio.h>
#include <string.h>

enum { FLAG_COLUMNS = 26 };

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

static void print_option(const Option *option) {
    g_autoptr(GString) flag = g_string_new(NULL);
    if (option->letter)
        g_string_printf(flag, "-%c, ", option->letter);
    g_string_append_printf(flag, "--%s", option->name);
    if (option->value_name)
        g_string_append_printf(flag, " %s", option->value_name);
    printf("  %-*s %s\n", FLAG_COLUMNS, flag->str, option->help);
}

void help_print_command(const Command *command) {
    print_examples(command->examples);
    printf("\nUsage: sts_rating %s %s\n%s.\n", command->name, command->usage, command->summary);
    g_autoptr(GArray) groups = parse_groups(command);
    for (guint i = 0; i < groups->len; i++) {
        const OptionGroup *group = &g_array_index(groups, OptionGroup, i);
        if (group->heading)
            printf("\n%s:\n", group->heading);
        for (const Option *option = group->options; option->name; option++)
            print_option(option);
    }
}

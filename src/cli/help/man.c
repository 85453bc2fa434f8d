// The man page, in roff.
#include "cli/help/help.h"

#include "base/resource.h"

#include <stdio.h>

static void print_roff(const char *text) {
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "\\", "\\e", 0);
    g_string_replace(escaped, "-", "\\-", 0);
    g_string_replace(escaped, "'", "\\(aq", 0);
    printf("\\&%s", escaped->str);
}

static void print_option(const Option *option) {
    puts(".TP");
    if (option->letter)
        printf("\\fB\\-%c\\fR, ", option->letter);
    fputs("\\fB\\-\\-", stdout);
    print_roff(option->name);
    fputs("\\fR \\fI", stdout);
    print_roff(option->value_name ? option->value_name : "");
    puts("\\fR");
    g_autofree char *help = help_of_option(option);
    print_roff(help);
    putchar('\n');
}

static void print_options(const Command *command, bool of_player) {
    g_autofree CommandOption *options = help_options(command);
    for (const CommandOption *entry = options; entry->option; entry++) {
        if (entry->of_player != of_player)
            continue;
        if (of_player && entry > options && entry->heading != entry[-1].heading) {
            fputs(".SS ", stdout);
            print_roff(entry->heading);
            putchar('\n');
        }
        print_option(entry->option);
    }
}

static void print_command(const Command *command) {
    printf(".SS %s ", command->name);
    print_roff(command->usage);
    putchar('\n');
    print_roff(command->summary);
    puts(".\n.PP\n.EX");
    print_roff(command->examples);
    puts("\n.EE");
    if (command->notes) {
        puts(".PP");
        print_roff(command->notes);
    }
    print_options(command, false);
}

void help_print_man_page(void) {
    g_auto(GStrv) parts =
        g_strsplit(resource_text("src/cli/man_page.roff", NULL), "@COMMANDS@\n", 2);
    printf(".TH STS_RATING 1 \"\" \"sts_rating %s\"\n%s", STS_RATING_VERSION, parts[0]);
    for (const Command *const *command = command_list(); *command; command++)
        print_command(*command);
    puts(".SH PLAYERS");
    print_options(&(Command){.common = "engine",
                             .player_use = TAKES_ANY_PLAYER,
                             .plays_games = true,
                             .scores_positions = true},
                  true);
    fputs(parts[1], stdout);
}

// Picks the command, runs it, and turns its result into the exit status.
#include "cli/console.h"
#include "cli/help/help.h"
#include "cli/options/parse.h"
#include "cli/options/paths.h"
#include "cli/options/suggest.h"
#include "cli/status.h"
#include "os/startup.h"

#include <errno.h>
#include <stdio.h>

static void print_version(void) {
    puts("sts_rating " STS_RATING_VERSION);
}

static bool answer_about_program(const char *word) {
    static const struct {
        const char *word;
        void (*print)(void);
    } questions[] = {
        {"--help", help_print_overview},     {"help", help_print_overview},
        {"llm", help_print_model_options},   {"--version", print_version},
        {"--man-page", help_print_man_page}, {"--bash-completion", help_print_bash_completion}};
    for (size_t i = 0; i < G_N_ELEMENTS(questions); i++) {
        if (g_strcmp0(word, questions[i].word) == 0) {
            questions[i].print();
            return true;
        }
    }
    return false;
}

static const Command *find_command(const char *name, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Command *const *command = command_list(); *command; command++) {
        if (g_str_equal((*command)->name, name))
            return *command;
        g_ptr_array_add(names, (gpointer)(*command)->name);
    }
    g_autofree char *program = g_find_program_in_path(name);
    const char *near = suggest(name, names);
    if (program && !near)
        return refuse_null(error, ERROR_INPUT,
                           "unknown command '%s'. To rate that program, put -e before it", name);
    return near ? refuse_null(error, ERROR_INPUT, "unknown command '%s'. Did you mean %s?", name,
                              near)
                : refuse_null(error, ERROR_INPUT, "unknown command '%s'. See sts_rating --help",
                              name);
}

static Status dispatch(char **words, GError **error) {
    bool wants_help = g_strv_contains((const char *const *)words, "--help");
    if (g_strcmp0(words[0], "help") == 0 && words[1]) {
        wants_help = true;
        words++;
    }
    if (!words[0] || (g_str_equal(words[0], "-h") && !words[1])) {
        help_print_overview();
        return STATUS_BAD_INPUT;
    }
    if (answer_about_program(words[0]))
        return STATUS_DONE;
    const Command *command = find_command(*words[0] == '-' ? "rate" : *words++, error);
    if (!command)
        return STATUS_OF_ERROR;
    if (wants_help) {
        help_print_command(command);
        return STATUS_DONE;
    }
    Arguments *arguments = arguments_new(command);
    bool is_parsed = parse_arguments(command, words, arguments, error);
    if (is_parsed && command->complete)
        command->complete(arguments);
    for (guint i = 0; arguments->dry_run && i < arguments->players->len; i++)
        arguments_player(arguments, i)->log_file = NULL;
    Status status =
        is_parsed && status_check_gates(arguments, error) && paths_check(command, arguments, error)
            ? command->run(arguments, error)
            : STATUS_OF_ERROR;
    // To a gate, a stored run without answers is as incomplete as it was live.
    if (error_is(*error, ERROR_MISSING) &&
        arguments_given_among(arguments, (const char *[]){"fail-under", "fail-over",
                                                          "fail-on-regression", "fail-on", NULL}))
        (*error)->code = ERROR_TRANSIENT;
    arguments_free(command, arguments);
    return status;
}

static Status status_of(const GError *error) {
    if (error_is(error, ERROR_INTERRUPTED))
        return STATUS_INTERRUPTED;
    return error_is(error, ERROR_FATAL) || error_is(error, ERROR_TRANSIENT) ? STATUS_FAULTS
                                                                            : STATUS_BAD_INPUT;
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    argv = startup(argv);
    console_open();
    g_autoptr(GError) error = NULL;
    Status status = dispatch(argv + 1, &error);
    bool printed = (fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE;
    if (!printed && !error)
        error_set(&error, ERROR_FATAL, "cannot write the results: %s", g_strerror(errno));
    if (!error)
        return status;
    console_error(error->message);
    return status_of(error);
}

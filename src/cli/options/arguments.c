#include "cli/options/arguments.h"

#include "cli/console.h"
#include "os/command.h"

const Option input_files = {"", .file = FILE_READ};

static const Option engine_options[] = {
    {"engine", PLAYER_FIELD(engine), "FILE", "a UCI engine", .letter = 'e', .file = FILE_READ,
     .files_in = command_files},
    {0},
};

static char **files_of_player(const char *text) {
    return g_str_has_prefix(text, REPLIES_PREFIX)
               ? g_strdupv((char *[]){(char *)text + strlen(REPLIES_PREFIX), NULL})
               : command_files(text);
}

static const Option any_player_options[] = {
    {"engine", PLAYER_FIELD(engine), "PLAYER",
     "a path, llm:PROVIDER/MODEL, replies:FILE, ladder:ELO, random or human", .letter = 'e',
     .file = FILE_READ, .files_in = files_of_player},
    {0},
};

static void add_options(GArray *all, bool of_player, const Option *options) {
    const char *heading = "Other options";
    for (const Option *option = options; option->name; option++) {
        heading = option->heading ? option->heading : heading;
        g_array_append_vals(all, &(CommandOption){option, heading, of_player}, 1);
    }
}

CommandOption *command_options(const Command *command) {
    GArray *all = g_array_new(TRUE, FALSE, sizeof(CommandOption));
    for (size_t i = 0; i < G_N_ELEMENTS(command->options) && command->options[i]; i++)
        add_options(all, false, command->options[i]);
    bool any = command->player_use == TAKES_ANY_PLAYER;
    if (command->player_use != TAKES_NO_PLAYER) {
        add_options(all, true, any ? any_player_options : engine_options);
        add_options(all, true, player_options);
    }
    if (command->plays_games)
        add_options(all, true, game_options);
    if (command->scores_positions)
        add_options(all, true, position_options);
    if (any) {
        add_options(all, true, xboard_options);
        add_options(all, true, llm_options);
    }
    return (CommandOption *)g_array_free(all, FALSE);
}

Arguments *arguments_new(const Command *command) {
    Arguments *arguments = g_malloc0(MAX(command->size, sizeof(Arguments)));
    arguments->players = g_array_new(FALSE, FALSE, sizeof(PlayerSettings));
    g_array_set_clear_func(arguments->players, (GDestroyNotify)player_settings_clear);
    arguments->for_all = player_settings_none();
    arguments->given = g_ptr_array_new();
    arguments->given_to_one = g_ptr_array_new();
    arguments->job.on_progress = console_progress;
    for (size_t i = 0; i < G_N_ELEMENTS(command->options) && command->options[i]; i++)
        options_reset(command->options[i], arguments);
    return arguments;
}

void arguments_free(const Command *command, Arguments *arguments) {
    for (size_t i = 0; i < G_N_ELEMENTS(command->options) && command->options[i]; i++)
        options_clear(command->options[i], arguments);
    g_strfreev(arguments->operands);
    g_array_unref(arguments->players);
    player_settings_clear(&arguments->for_all);
    g_ptr_array_unref(arguments->given);
    g_ptr_array_unref(arguments->given_to_one);
    g_free(arguments);
}

bool arguments_check_report(const Arguments *arguments, ReportKind kind, const char *subject,
                            GError **error) {
    for (guint i = 0; i < arguments->given->len; i++) {
        const Option *option = arguments->given->pdata[i];
        if (!(option->reports & kind))
            return refuse(error, ERROR_INPUT, "--%s does not apply to %s", option->name, subject);
    }
    return true;
}

const char *arguments_given_among(const Arguments *arguments, const char *const *names) {
    for (guint i = 0; i < arguments->given->len; i++) {
        const Option *option = arguments->given->pdata[i];
        if (g_strv_contains(names, option->name))
            return option->name;
    }
    return NULL;
}

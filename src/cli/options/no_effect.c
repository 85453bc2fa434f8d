#include "cli/options/no_effect.h"

#include "cli/options/arguments.h"

// The command line as one player gets it.
typedef struct {
    const CommandOption *options;
    const Arguments *arguments;
    const PlayerSettings *player; // or NULL
} Scope;

static bool is_given(const Scope *scope, const char *name) {
    for (const CommandOption *entry = scope->options; name && entry->option; entry++)
        if (g_str_equal(entry->option->name, name))
            return entry->of_player
                       ? scope->player && option_is_set(entry->option, scope->player)
                       : g_ptr_array_find(scope->arguments->given, entry->option, NULL);
    return false;
}

static bool is_given_to_any(Scope scope, const char *name) {
    bool is_found = is_given(&scope, name);
    for (guint i = 0; i < scope.arguments->players->len; i++) {
        scope.player = arguments_player(scope.arguments, i);
        is_found |= is_given(&scope, name);
    }
    return is_found;
}

static bool warn_if_idle(const Scope *scope, const Option *option) {
    if (!is_given(scope, option->name))
        return false;
    const char *rival = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(option->yields_to); i++)
        if (is_given(scope, option->yields_to[i]))
            rival = option->yields_to[i];
    bool is_alone = option->serves && !is_given(scope, option->serves);
    if (rival || is_alone)
        g_warning("--%s does nothing %s --%s", option->name, rival ? "beside" : "without",
                  rival ? rival : option->serves);
    return rival || is_alone;
}

bool no_effect_check(const Command *command, const Arguments *arguments, GError **error) {
    g_autofree CommandOption *options = command_options(command);
    for (const CommandOption *entry = options; entry->option; entry++) {
        const Option *option = entry->option;
        Scope scope = {options, arguments};
        if (option->needs && is_given_to_any(scope, option->name) &&
            !is_given_to_any(scope, option->needs))
            return refuse(error, ERROR_INPUT, "--%s needs --%s", option->name, option->needs);
        bool has_warned = warn_if_idle(&scope, option);
        for (guint i = 0; !has_warned && i < arguments->players->len; i++) {
            scope.player = arguments_player(arguments, i);
            has_warned = warn_if_idle(&scope, option);
        }
    }
    return true;
}

// An option before the first -e is meant for those players that can use it.
static bool is_used(const Arguments *arguments, const GPtrArray *specs, const Option *option,
                    guint player) {
    bool is_for_all = g_ptr_array_find(arguments->given, option, NULL);
    for (guint i = 0; i < specs->len; i++)
        if ((i == player || is_for_all) && player_uses(&player_spec_at(specs, i)->info, option))
            return true;
    return false;
}

// Not a value that the command filled in, as --log does for --log-file.
static bool is_typed(const Arguments *arguments, const Option *option) {
    return g_ptr_array_find(arguments->given, option, NULL) ||
           g_ptr_array_find(arguments->given_to_one, option, NULL);
}

void no_effect_check_players(const Arguments *arguments, const GPtrArray *specs) {
    for (const Option *option = NULL; (option = player_option_after(option));)
        for (guint i = 0; is_typed(arguments, option) && i < specs->len; i++)
            if (option_is_set(option, arguments_player(arguments, i)) &&
                !is_used(arguments, specs, option, i))
                g_warning("--%s does nothing for %s", option->name,
                          player_spec_at(specs, i)->info.name);
}

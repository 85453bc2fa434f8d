#include "cli/options/parse.h"

#include "cli/options/no_effect.h"
#include "cli/options/suggest.h"
#include "os/startup.h"

#include <string.h>

typedef struct {
    const Command *command;
    const CommandOption *options;
    Arguments *arguments;
    GHashTable *in_scope; // the player options since the last -e
} Parser;

static bool is_called(const Option *option, const char *flag) {
    if (flag[1] != '-')
        return option->letter && flag[1] == option->letter;
    return g_str_equal(flag + 2, option->name) || g_strcmp0(flag + 2, option->alias) == 0;
}

static const CommandOption *find_option(const Parser *parser, const char *flag) {
    for (const CommandOption *entry = parser->options; entry->option; entry++)
        if (is_called(entry->option, flag))
            return entry;
    return NULL;
}

static bool take_option(const Parser *parser, const CommandOption *entry, const char *text,
                        GError **error) {
    Arguments *arguments = parser->arguments;
    gpointer option = (gpointer)entry->option;
    if (entry->of_player && entry->option->offset == offsetof(PlayerSettings, engine)) {
        PlayerSettings player = player_settings_copy(&arguments->for_all);
        g_array_append_val(arguments->players, player);
        g_hash_table_remove_all(parser->in_scope);
    }
    guint players = entry->of_player ? arguments->players->len : 0;
    bool is_repeated = players ? !g_hash_table_add(parser->in_scope, option)
                               : g_ptr_array_find(arguments->given, option, NULL);
    if (is_repeated && text && entry->option->type != OPTION_LIST)
        g_warning("--%s is given more than once; only the last counts", entry->option->name);
    if (text && g_str_has_prefix(text, "--") && find_option(parser, text))
        g_warning("%s is taken as the value of --%s, not as an option", text, entry->option->name);
    if (!is_repeated)
        g_ptr_array_add(players ? arguments->given_to_one : arguments->given, option);
    void *values = players            ? arguments_player(arguments, players - 1)
                   : entry->of_player ? &arguments->for_all
                                      : (void *)arguments;
    return option_parse(option, text, values, error);
}

// What other commands and tournament managers call an option.
static const char *our_word(const char *name) {
    return g_str_equal(name, "o") ? "out" : g_str_equal(name, "concurrency") ? "jobs" : name;
}

static bool refuse_unknown(const Parser *parser, const char *flag, GError **error) {
    if (g_str_equal(flag, "--model"))
        return refuse(error, ERROR_INPUT,
                      "unknown option --model. Name a model with -e llm:PROVIDER/MODEL");
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const CommandOption *entry = parser->options; entry->option; entry++)
        g_ptr_array_add(names, (gpointer)entry->option->name);
    const char *near = suggest(our_word(flag + strspn(flag, "-")), names);
    return near ? refuse(error, ERROR_INPUT, "unknown option %s. Did you mean --%s?", flag, near)
                : refuse(error, ERROR_INPUT, "unknown option %s. See sts_rating %s --help", flag,
                         parser->command->name);
}

// Reads --jobs 4, --jobs=4, -j 4, -j=4 or -j4, and leaves `*word` at its last word.
static bool read_option(const Parser *parser, char ***word, GError **error) {
    g_autofree char *flag = g_strndup(**word, strcspn(**word, "="));
    const CommandOption *entry = find_option(parser, flag);
    if (!entry)
        return refuse_unknown(parser, flag, error);
    const char *rest = **word + (flag[1] == '-' ? strlen(flag) : 2);
    if (entry->option->type == OPTION_FLAG)
        return *rest ? refuse(error, ERROR_INPUT, "%s takes no value", flag)
                     : take_option(parser, entry, NULL, error);
    const char *text = *rest ? rest + (*rest == '=') : *++*word;
    return text ? take_option(parser, entry, text, error)
                : refuse(error, ERROR_INPUT, "Missing argument for %s", flag);
}

bool parse_arguments(const Command *command, char **words, Arguments *arguments, GError **error) {
    g_autofree CommandOption *options = command_options(command);
    g_autoptr(GHashTable) in_scope = g_hash_table_new(NULL, NULL);
    g_autofree char **operands = g_new0(char *, g_strv_length(words) + 1);
    bool options_end = false;
    for (char **operand = operands; *words; words++) {
        if (options_end || **words != '-' || !(*words)[1])
            *operand++ = *words;
        else if (g_str_equal(*words, "--"))
            options_end = true;
        else if (!read_option(&(Parser){command, options, arguments, in_scope}, &words, error))
            return false;
    }
    if (*operands && !command->operands)
        return refuse(error, ERROR_INPUT, "unexpected '%s'. Usage: sts_rating %s %s", *operands,
                      command->name, command->usage);
    arguments->operands = startup_expand(operands);
    return no_effect_check(command, arguments, error);
}

#include "cli/options/parse.h"

#include "cli/options/companions.h"
#include "cli/options/suggest.h"
#include "os/startup.h"

#include <string.h>

typedef struct {
    const CommandOption *options;
    Arguments *arguments;
    GHashTable *in_scope; // the player options since the last -e
} Parser;

static bool is_called(const Option *option, const char *flag) {
    if (flag[1] != '-')
        return flag[1] == option->letter;
    return g_str_equal(flag + 2, option->name) || g_strcmp0(flag + 2, option->alias) == 0;
}

static const CommandOption *find_option(const Parser *parser, const char *flag) {
    for (const CommandOption *entry = parser->options; entry->option; entry++)
        if (is_called(entry->option, flag))
            return entry;
    return NULL;
}

static gboolean take_option(const char *flag, const char *text, gpointer data, GError **error) {
    Parser *parser = data;
    Arguments *arguments = parser->arguments;
    const CommandOption *entry = find_option(parser, flag);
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

static void add_entry(GOptionGroup *group, const Option *option, const char *name, char letter) {
    GOptionFlags flags =
        option->type == OPTION_FLAG ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_FILENAME;
    GOptionEntry entries[] = {{name, letter, flags, G_OPTION_ARG_CALLBACK, (gpointer)take_option},
                              {0}};
    g_option_group_add_entries(group, entries);
}

// What other commands and tournament managers call an option.
static const char *our_word(const char *name) {
    return g_str_equal(name, "o") ? "out" : g_str_equal(name, "concurrency") ? "jobs" : name;
}

static bool check_operands(const Command *command, const GPtrArray *names, char **operands,
                           GError **error) {
    for (char **word = operands; *word; word++) {
        if (g_str_equal(*word, "--")) {
            g_free(*word);
            memmove(word, word + 1, (g_strv_length(word + 1) + 1) * sizeof *word);
            break;
        }
        if (**word != '-' || !(*word)[1])
            continue;
        g_autofree char *flag = g_strndup(*word, strcspn(*word, "="));
        if (g_str_equal(flag, "--model"))
            return refuse(error, ERROR_INPUT,
                          "unknown option --model. Name a model with -e llm:PROVIDER/MODEL");
        const char *near = suggest(our_word(flag + strspn(flag, "-")), names);
        return near
                   ? refuse(error, ERROR_INPUT, "unknown option %s. Did you mean --%s?", flag, near)
                   : refuse(error, ERROR_INPUT, "unknown option %s. See sts_rating %s --help", flag,
                            command->name);
    }
    return command->operands || !*operands ||
           refuse(error, ERROR_INPUT, "unexpected '%s'. Usage: sts_rating %s %s", *operands,
                  command->name, command->usage);
}

// GOption does not read -j4 as -j 4, which people type.
static char **detach_values(const Parser *parser, const char *name, char **words) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, name);
    bool is_value = false, are_operands = false;
    for (; *words; words++) {
        const char *word = *words;
        bool is_flag = !is_value && !are_operands && word[0] == '-' && word[1];
        const CommandOption *entry = is_flag ? find_option(parser, word) : NULL;
        are_operands |= is_flag && g_str_equal(word, "--");
        is_value = entry && entry->option->type != OPTION_FLAG;
        if (is_value && word[1] != '-' && word[2]) {
            g_strv_builder_add(builder, (char[]){'-', word[1], '\0'});
            word += word[2] == '=' ? 3 : 2;
            is_value = false;
        }
        g_strv_builder_add(builder, word);
    }
    return g_strv_builder_end(builder);
}

bool parse_arguments(const Command *command, char **words, Arguments *arguments, GError **error) {
    g_autofree CommandOption *options = command_options(command);
    g_autoptr(GHashTable) in_scope = g_hash_table_new(NULL, NULL);
    Parser parser = {options, arguments, in_scope};
    GOptionGroup *entries = g_option_group_new(NULL, NULL, NULL, &parser, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const CommandOption *entry = options; entry->option; entry++) {
        const Option *option = entry->option;
        add_entry(entries, option, option->name, option->letter);
        if (option->alias)
            add_entry(entries, option, option->alias, 0);
        g_ptr_array_add(names, (gpointer)option->name);
    }
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_main_group(context, entries);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_ignore_unknown_options(context, TRUE);

    g_auto(GStrv) line = detach_values(&parser, command->name, words);
    g_autoptr(GError) cause = NULL;
    bool is_parsed = g_option_context_parse_strv(context, &line, &cause);
    if (!is_parsed)
        return refuse(error, ERROR_INPUT, "%s", cause->message);
    arguments->operands = startup_expand(line + 1);
    return check_operands(command, names, arguments->operands, error) &&
           companions_check(command, arguments, error);
}

#include "cli/parse.h"

#include "cli/suggest.h"
#include "player/settings.h"

#include <string.h>

static const Option engine_options[] = {
    {"engine", OPTION_TEXT, "FILE", "a UCI engine", .letter = 'e'},
    {0},
};

static const Option any_player_options[] = {
    {"engine", OPTION_TEXT, "PLAYER", "an engine, llm:PROVIDER/MODEL, random or human",
     .letter = 'e'},
    {0},
};

typedef struct {
    GArray *groups;
    Arguments *arguments;
} Parser;

static void add_group(GArray *groups, const char *heading, bool of_player, const Option *options) {
    OptionGroup group = {heading, of_player, options};
    g_array_append_val(groups, group);
}

GArray *parse_groups(const Command *command) {
    GArray *groups = g_array_new(FALSE, FALSE, sizeof(OptionGroup));
    for (size_t i = 0; i < G_N_ELEMENTS(command->tables) && command->tables[i]; i++)
        add_group(groups, i == 0 ? "Options" : NULL, false, command->tables[i]);
    if (command->player_use == TAKES_NO_PLAYER)
        return groups;
    bool any = command->player_use == TAKES_ANY_PLAYER;
    add_group(groups, "Player options (before the first -e for all, after an -e for that one)",
              true, any ? any_player_options : engine_options);
    add_group(groups, NULL, true, player_options);
    if (any) {
        add_group(groups, "xboard engines", true, xboard_options);
        add_group(groups, "Language models", true, llm_options);
    }
    return groups;
}

static bool is_called(const Option *option, const char *flag) {
    if (flag[1] != '-')
        return flag[1] == option->letter;
    return g_str_equal(flag + 2, option->name) || g_strcmp0(flag + 2, option->alias) == 0;
}

static const Option *find_option(const Parser *parser, const char *flag, bool *of_player) {
    for (guint i = 0; i < parser->groups->len; i++) {
        const OptionGroup *group = &g_array_index(parser->groups, OptionGroup, i);
        *of_player = group->of_player;
        for (const Option *option = group->options; option->name; option++)
            if (is_called(option, flag))
                return option;
    }
    return NULL;
}

static json_t *read_choice(const Option *option, const char *text, GError **error) {
    g_auto(GStrv) choices = g_strsplit(option->value_name, "|", -1);
    for (char **choice = choices; *choice; choice++)
        if (g_ascii_strcasecmp(*choice, text) == 0)
            return json_string(*choice);
    return refuse_null(error, ERROR_INPUT, "--%s takes %s, not '%s'", option->name,
                       option->value_name, text);
}

static json_t *read_number(const Option *option, const char *text, GError **error) {
    char *end;
    double real = g_ascii_strtod(text, &end);
    bool whole = option->type == OPTION_INTEGER;
    if (end != text && !*end && real >= option->min && real <= option->max) {
        gint64 integer;
        if (!whole)
            return json_real(real);
        // A double would round a 64-bit seed; it only serves forms like 2e6.
        if (g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, &integer, NULL))
            return json_integer(integer);
        if (ABS(real) < 1e15 && real == (double)(gint64)real)
            return json_integer((gint64)real);
    }
    return refuse_null(error, ERROR_INPUT, "--%s takes a %snumber from %.15g to %.15g, not '%s'",
                       option->name, whole ? "whole " : "", option->min, option->max, text);
}

static json_t *read_value(const Option *option, const char *text, GError **error) {
    switch (option->type) {
    case OPTION_FLAG:
        return json_true();
    case OPTION_INTEGER:
    case OPTION_REAL:
        return read_number(option, text, error);
    case OPTION_CHOICE:
        return read_choice(option, text, error);
    default:
        // A path's bytes must survive, so this is not value_text.
        return json_string_nocheck(text);
    }
}

static json_t *new_player(const Parser *parser) {
    json_t *settings = json_object();
    const char *name;
    json_t *value;
    json_object_foreach(parser->arguments->options, name, value) {
        g_autofree char *flag = g_strconcat("--", name, NULL);
        bool of_player;
        if (find_option(parser, flag, &of_player) && of_player)
            field_set(settings, name, json_deep_copy(value));
    }
    json_array_append_new(parser->arguments->players, settings);
    return settings;
}

static gboolean take_option(const char *flag, const char *text, gpointer data, GError **error) {
    const Parser *parser = data;
    bool of_player;
    const Option *option = find_option(parser, flag, &of_player);
    json_t *value = read_value(option, text, error);
    if (!value)
        return FALSE;
    json_t *target = parser->arguments->options, *players = parser->arguments->players;
    if (of_player && g_str_equal(option->name, "engine"))
        target = new_player(parser);
    else if (of_player && json_array_size(players) > 0)
        target = json_array_get(players, json_array_size(players) - 1);
    if (option->type == OPTION_LIST && !field_has(target, option->name))
        field_set(target, option->name, json_array());
    if (option->type == OPTION_LIST)
        json_array_append_new(json_object_get(target, option->name), value);
    else
        field_set(target, option->name, value);
    return TRUE;
}

static void add_entry(GOptionGroup *group, const Option *option, const char *name, char letter) {
    GOptionFlags flags =
        option->type == OPTION_FLAG ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_FILENAME;
    GOptionEntry entries[] = {{name, letter, flags, G_OPTION_ARG_CALLBACK, (gpointer)take_option},
                              {0}};
    g_option_group_add_entries(group, entries);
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
        const char *near = suggest(flag + strspn(flag, "-"), names);
        return near
                   ? refuse(error, ERROR_INPUT, "unknown option %s. Did you mean --%s?", flag, near)
                   : refuse(error, ERROR_INPUT, "unknown option %s. See sts_rating %s --help", flag,
                            command->name);
    }
    return command->takes_operands || !*operands ||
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
        bool of_player, is_flag = !is_value && !are_operands && word[0] == '-' && word[1];
        const Option *option = is_flag ? find_option(parser, word, &of_player) : NULL;
        are_operands |= is_flag && g_str_equal(word, "--");
        is_value = option && option->type != OPTION_FLAG;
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
    g_autoptr(GArray) groups = parse_groups(command);
    Parser parser = {groups, arguments};
    GOptionGroup *entries = g_option_group_new(NULL, NULL, NULL, &parser, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < groups->len; i++) {
        for (const Option *option = g_array_index(groups, OptionGroup, i).options; option->name;
             option++) {
            add_entry(entries, option, option->name, option->letter);
            if (option->alias)
                add_entry(entries, option, option->alias, 0);
            g_ptr_array_add(names, (gpointer)option->name);
        }
    }
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_main_group(context, entries);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_ignore_unknown_options(context, TRUE);

    g_auto(GStrv) line = detach_values(&parser, command->name, words);
    *arguments = (Arguments){json_object(), json_array(), NULL};
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &line, &cause))
        return refuse(error, ERROR_INPUT, "%s", cause->message);
    arguments->operands = g_strdupv(line + 1);
    return check_operands(command, names, arguments->operands, error);
}

void arguments_clear(Arguments *arguments) {
    json_decref(arguments->options);
    json_decref(arguments->players);
    g_strfreev(arguments->operands);
}

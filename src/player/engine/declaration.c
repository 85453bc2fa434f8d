#include "player/engine/declaration.h"

#include <string.h>

static void option_free(gpointer data) {
    EngineOption *option = data;
    g_free(option->name);
    g_free(option->initial);
    g_ptr_array_unref(option->choices);
    g_free(option);
}

Declaration *declaration_new(void) {
    Declaration *declaration = g_new0(Declaration, 1);
    declaration->options = g_ptr_array_new_with_free_func(option_free);
    declaration->features = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return declaration;
}

void declaration_free(Declaration *declaration) {
    if (!declaration)
        return;
    g_free(declaration->name);
    g_ptr_array_unref(declaration->options);
    g_hash_table_unref(declaration->features);
    g_free(declaration);
}

static EngineOptionType type_named(const char *word) {
    static const struct {
        const char *word;
        EngineOptionType type;
    } types[] = {{"spin", ENGINE_OPTION_SPIN},    {"slider", ENGINE_OPTION_SPIN},
                 {"check", ENGINE_OPTION_CHECK},  {"combo", ENGINE_OPTION_COMBO},
                 {"save", ENGINE_OPTION_BUTTON},  {"reset", ENGINE_OPTION_BUTTON},
                 {"button", ENGINE_OPTION_BUTTON}};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_equal(word, types[i].word))
            return types[i].type;
    return ENGINE_OPTION_TEXT;
}

EngineOption *declaration_add(Declaration *declaration, const char *name, const char *type) {
    if (declaration->options->len == DECLARATION_MAX_ENTRIES)
        g_ptr_array_set_size(declaration->options, DECLARATION_MAX_ENTRIES - 1);
    EngineOption *option = g_new(EngineOption, 1);
    *option = (EngineOption){.name = g_strdup(name),
                             .type = type_named(type),
                             .min = G_MININT64,
                             .max = G_MAXINT64,
                             .choices = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(declaration->options, option);
    return option;
}

const EngineOption *declaration_find(const Declaration *declaration, const char *name) {
    for (guint i = 0; i < declaration->options->len; i++) {
        const EngineOption *option = declaration->options->pdata[i];
        if (g_ascii_strcasecmp(option->name, name) == 0)
            return option;
    }
    return NULL;
}

bool declaration_has_feature(const Declaration *declaration, const char *name, bool by_default) {
    const char *value = g_hash_table_lookup(declaration->features, name);
    return value ? g_str_equal(value, "1") : by_default;
}

static char *spell_choice(const EngineOption *option, const char *value, GError **error) {
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < option->choices->len; i++) {
        const char *choice = option->choices->pdata[i];
        if (g_ascii_strcasecmp(choice, value) == 0)
            return g_strdup(choice);
        g_string_append_printf(all, "%s%s", i ? ", " : "", choice);
    }
    return refuse_null(error, ERROR_INPUT, "option '%s' takes one of: %s", option->name, all->str);
}

static char *spell(const EngineOption *option, const char *value, GError **error) {
    g_autofree char *lower = g_ascii_strdown(value, -1);
    switch (option->type) {
    case ENGINE_OPTION_SPIN:
        if (g_ascii_string_to_signed(value, 10, MIN(option->min, option->max), option->max, NULL,
                                     NULL))
            return g_strdup(value);
        return refuse_null(error, ERROR_INPUT,
                           "option '%s' takes a whole number from %" G_GINT64_FORMAT
                           " to %" G_GINT64_FORMAT ", not '%s'",
                           option->name, option->min, option->max, value);
    case ENGINE_OPTION_CHECK:
        if (g_strv_contains((const char *[]){"true", "1", "on", "yes", NULL}, lower))
            return g_strdup("true");
        if (g_strv_contains((const char *[]){"false", "0", "off", "no", NULL}, lower))
            return g_strdup("false");
        return refuse_null(error, ERROR_INPUT, "option '%s' takes true or false", option->name);
    case ENGINE_OPTION_COMBO:
        return spell_choice(option, value, error);
    default:
        return g_strdup(value);
    }
}

const EngineOption *declaration_resolve(const Declaration *declaration, const char *assignment,
                                        char **value, GError **error) {
    if (strpbrk(assignment, "\r\n"))
        return refuse_null(error, ERROR_INPUT, "an --option cannot hold a line break");
    size_t length = strcspn(assignment, "=");
    g_autofree char *name = g_strstrip(g_strndup(assignment, length));
    const EngineOption *option = declaration_find(declaration, name);
    if (!option) {
        g_autoptr(GString) names = g_string_new(declaration->options->len ? "" : "none");
        for (guint i = 0; i < declaration->options->len; i++)
            g_string_append_printf(names, "%s%s", i ? ", " : "",
                                   ((const EngineOption *)declaration->options->pdata[i])->name);
        return refuse_null(error, ERROR_INPUT, "there is no option '%s'. The engine's options: %s",
                           name, names->str);
    }
    if (!assignment[length] && option->type != ENGINE_OPTION_BUTTON)
        return refuse_null(error, ERROR_INPUT, "write --option '%s=VALUE'", option->name);
    g_autofree char *given = g_strstrip(g_strdup(assignment + length + (assignment[length] != 0)));
    *value = spell(option, given, error);
    return *value ? option : NULL;
}

#include "player/declaration.h"

#include <string.h>

static void knob_free(gpointer data) {
    Knob *knob = data;
    g_free(knob->name);
    g_free(knob->initial);
    g_ptr_array_unref(knob->choices);
    g_free(knob);
}

Declaration *declaration_new(void) {
    Declaration *declaration = g_new0(Declaration, 1);
    declaration->knobs = g_ptr_array_new_with_free_func(knob_free);
    declaration->features = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return declaration;
}

void declaration_free(Declaration *declaration) {
    if (!declaration)
        return;
    g_free(declaration->name);
    g_ptr_array_unref(declaration->knobs);
    g_hash_table_unref(declaration->features);
    g_free(declaration);
}

static KnobType type_named(const char *word) {
    static const struct {
        const char *word;
        KnobType type;
    } types[] = {{"spin", KNOB_SPIN},    {"slider", KNOB_SPIN}, {"check", KNOB_CHECK},
                 {"combo", KNOB_COMBO},  {"save", KNOB_BUTTON}, {"reset", KNOB_BUTTON},
                 {"button", KNOB_BUTTON}};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_equal(word, types[i].word))
            return types[i].type;
    return KNOB_TEXT;
}

Knob *declaration_add(Declaration *declaration, const char *name, const char *type) {
    if (declaration->knobs->len == DECLARATION_MAX_ENTRIES)
        g_ptr_array_set_size(declaration->knobs, DECLARATION_MAX_ENTRIES - 1);
    Knob *knob = g_new(Knob, 1);
    *knob = (Knob){.name = g_strdup(name),
                   .type = type_named(type),
                   .min = G_MININT64,
                   .max = G_MAXINT64,
                   .choices = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(declaration->knobs, knob);
    return knob;
}

const Knob *declaration_find(const Declaration *declaration, const char *name) {
    for (guint i = 0; i < declaration->knobs->len; i++) {
        const Knob *knob = declaration->knobs->pdata[i];
        if (g_ascii_strcasecmp(knob->name, name) == 0)
            return knob;
    }
    return NULL;
}

bool declaration_has_feature(const Declaration *declaration, const char *name, bool by_default) {
    const char *value = g_hash_table_lookup(declaration->features, name);
    return value ? g_str_equal(value, "1") : by_default;
}

static char *spell_choice(const Knob *knob, const char *value, GError **error) {
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < knob->choices->len; i++) {
        const char *choice = knob->choices->pdata[i];
        if (g_ascii_strcasecmp(choice, value) == 0)
            return g_strdup(choice);
        g_string_append_printf(all, "%s%s", i ? ", " : "", choice);
    }
    return refuse_null(error, ERROR_INPUT, "option '%s' takes one of: %s", knob->name, all->str);
}

static char *spell(const Knob *knob, const char *value, GError **error) {
    g_autofree char *lower = g_ascii_strdown(value, -1);
    switch (knob->type) {
    case KNOB_SPIN:
        if (g_ascii_string_to_signed(value, 10, MIN(knob->min, knob->max), knob->max, NULL, NULL))
            return g_strdup(value);
        return refuse_null(error, ERROR_INPUT,
                           "option '%s' takes a whole number from %" G_GINT64_FORMAT
                           " to %" G_GINT64_FORMAT ", not '%s'",
                           knob->name, knob->min, knob->max, value);
    case KNOB_CHECK:
        if (g_strv_contains((const char *[]){"true", "1", "on", "yes", NULL}, lower))
            return g_strdup("true");
        if (g_strv_contains((const char *[]){"false", "0", "off", "no", NULL}, lower))
            return g_strdup("false");
        return refuse_null(error, ERROR_INPUT, "option '%s' takes true or false", knob->name);
    case KNOB_COMBO:
        return spell_choice(knob, value, error);
    default:
        return g_strdup(value);
    }
}

const Knob *declaration_resolve(const Declaration *declaration, const char *assignment,
                                char **value, GError **error) {
    if (strpbrk(assignment, "\r\n"))
        return refuse_null(error, ERROR_INPUT, "an --option cannot hold a line break");
    size_t length = strcspn(assignment, "=");
    g_autofree char *name = g_strstrip(g_strndup(assignment, length));
    const Knob *knob = declaration_find(declaration, name);
    if (!knob) {
        g_autoptr(GString) names = g_string_new(declaration->knobs->len ? "" : "none");
        for (guint i = 0; i < declaration->knobs->len; i++)
            g_string_append_printf(names, "%s%s", i ? ", " : "",
                                   ((const Knob *)declaration->knobs->pdata[i])->name);
        return refuse_null(error, ERROR_INPUT, "there is no option '%s'. The engine's options: %s",
                           name, names->str);
    }
    if (!assignment[length] && knob->type != KNOB_BUTTON)
        return refuse_null(error, ERROR_INPUT, "write --option '%s=VALUE'", knob->name);
    g_autofree char *given = g_strstrip(g_strdup(assignment + length + (assignment[length] != 0)));
    *value = spell(knob, given, error);
    return *value ? knob : NULL;
}

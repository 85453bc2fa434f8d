#include "player/engine/uci_setup.h"

#include "base/pattern.h"
#include "base/text.h"

#include <string.h>

// Engines hold back 10 to 100 ms, which would leave such a search nothing.
enum { SHORT_SEARCH_MS = 50 };

// Joins the words up to the next of `keywords`, which `*keyword` gets ("" at the end).
static char *read_phrase(char **text, const char *const *keywords, const char **keyword) {
    GString *phrase = g_string_new(NULL);
    while (*(*keyword = text_next_word(text)) && !g_strv_contains(keywords, *keyword))
        g_string_append_printf(phrase, "%s%s", phrase->len ? " " : "", *keyword);
    return g_string_free(phrase, FALSE);
}

static void read_option(char *text, Declaration *declared) {
    static const char *const attributes[] = {"default", "min", "max", "var", NULL};
    const char *next;
    g_autofree char *name = read_phrase(&text, (const char *[]){"type", NULL}, &next);
    g_autofree char *type = read_phrase(&text, attributes, &next);
    EngineOption *option = declaration_add(declared, name, type);
    while (*next) {
        const char *attribute = next;
        g_autofree char *value = read_phrase(&text, attributes, &next);
        if (g_str_equal(attribute, "min"))
            option->min = g_ascii_strtoll(value, NULL, 10);
        else if (g_str_equal(attribute, "max"))
            option->max = g_ascii_strtoll(value, NULL, 10);
        else if (g_str_equal(attribute, "var"))
            g_ptr_array_add(option->choices, g_steal_pointer(&value));
        else if (!option->initial)
            option->initial = g_steal_pointer(&value);
    }
}

static void read_declaration(char *line, Declaration *declared) {
    const char *command = text_next_word(&line);
    if (!g_str_equal(text_next_word(&line), "name"))
        return;
    if (g_str_equal(command, "option"))
        read_option(line, declared);
    else if (g_str_equal(command, "id") && !declared->name)
        declared->name = g_strstrip(g_strdup(line));
}

bool uci_greet(Channel *channel, Declaration *declared) {
    static Pattern rejects_uci = {"(?:error|illegal|invalid|unknown).*\\buci\\b"};
    channel_say(channel, "uci");
    for (char *line; (line = channel_read(channel));) {
        if (g_str_equal(line, "uciok"))
            return true;
        if (!declared->name && strstr(line, "uci") && pattern_occurs(&rejects_uci, line))
            return false;
        read_declaration(line, declared);
    }
    return false;
}

static void set_option(EngineProgram *program, const EngineOption *option, const char *value) {
    g_ptr_array_add(program->setup,
                    option->type == ENGINE_OPTION_BUTTON
                        ? g_strdup_printf("setoption name %s", option->name)
                        : g_strdup_printf("setoption name %s value %s", option->name, value));
}

// Sets the first of `names` that the engine has.
static void set_number(EngineProgram *program, const PlayerSpec *spec, EngineNumber number,
                       const char *const *names) {
    const EngineOption *option = NULL;
    for (; *names && !option; names++)
        option = declaration_find(program->declared, *names);
    if (!engine_settle_number(spec, number, option) || !option)
        return;
    g_autofree char *value = g_strdup_printf("%" G_GINT64_FORMAT, *number.value);
    set_option(program, option, value);
}

// --option Threads=4 means the same as -t 4, for the report and for the number of workers.
static bool stands_for_setting(PlayerSettings *settings, const EngineOption *option,
                               const char *value) {
    gint64 *setting = player_setting_behind(settings, option->name);
    if (!setting || option->type != ENGINE_OPTION_SPIN)
        return false;
    *setting = g_ascii_strtoll(value, NULL, 10);
    return true;
}

static bool is_given(const PlayerSettings *settings, const Declaration *declared,
                     const EngineOption *option) {
    for (const char **given = settings->engine_options; given && *given; given++) {
        g_autofree char *value = NULL;
        if (declaration_resolve(declared, *given, &value, NULL) == option)
            return true;
    }
    return false;
}

bool uci_drop_overhead(Engine *engine) {
    static Pattern overhead = {"overhead|min(?:imum)? ?think(?:ing)? ?time|time ?buffer"};
    const PlayerSettings *settings = &engine->spec->info.settings;
    const Declaration *declared = engine->program->declared;
    bool is_short = settings->movetime > 0 && settings->movetime < SHORT_SEARCH_MS;
    if (engine->has_least_overhead || !(is_short || settings->for_ccrl))
        return false;
    for (guint i = 0; i < declared->options->len; i++) {
        const EngineOption *option = declared->options->pdata[i];
        if (option->type == ENGINE_OPTION_SPIN && pattern_occurs(&overhead, option->name) &&
            (settings->for_ccrl || !is_given(settings, declared, option)))
            channel_say(engine->channel, "setoption name %s value %" G_GINT64_FORMAT, option->name,
                        MAX(option->min, 0));
    }
    return engine->has_least_overhead = true;
}

bool uci_plan_setup(EngineProgram *program, PlayerSpec *spec, GError **error) {
    static const char *const turned_off[] = {"OwnBook",  "Own Book", "Book",
                                             "Use Book", "Ponder",   "UCI_Chess960"};
    PlayerSettings *settings = &spec->info.settings;
    if (settings->xboard.tc || settings->xboard.mps != OPTION_UNSET)
        g_warning("--tc and --mps are for xboard engines; %s ignores them. For a game's clock, use "
                  "--clock",
                  spec->info.name);
    for (size_t i = 0; i < G_N_ELEMENTS(turned_off); i++) {
        const EngineOption *option = declaration_find(program->declared, turned_off[i]);
        if (option && option->type == ENGINE_OPTION_CHECK &&
            g_strcmp0(option->initial, "false") != 0)
            set_option(program, option, "false");
    }
    for (const char **assignment = settings->engine_options; assignment && *assignment;
         assignment++) {
        g_autofree char *value = NULL;
        const EngineOption *option =
            declaration_resolve(program->declared, *assignment, &value, error);
        if (!option)
            return false;
        if (!stands_for_setting(settings, option, value))
            set_option(program, option, value);
    }
    set_number(program, spec, THREADS_OF(spec), thread_option_names);
    set_number(program, spec, HASH_OF(spec), (const char *[]){"Hash", NULL});
    if (settings->contempt != OPTION_UNSET)
        set_number(program, spec, CONTEMPT_OF(spec),
                   (const char *[]){"Contempt", "Contempt Factor", NULL});
    return true;
}

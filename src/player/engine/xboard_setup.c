#include "player/engine/xboard_setup.h"

#include "base/pattern.h"
#include "base/text.h"

#include <string.h>

enum {
    NUDGE_US = 25 * 1000,
    FEATURE_WAIT_US = 2 * G_USEC_PER_SEC,
    FIRST_REPLY_WAIT_US = 10 * G_USEC_PER_SEC
};

const XboardDialect *xboard_dialect(const Declaration *declared) {
    static const XboardDialect dialects[] = {
        {"GNU Chess", "depth", "book off"},
        {"Phalanx", "depth", "book off"},
        {"HoiChess", "sd", "book close"},
        {"Crafty", "sd", "book off"},
        {"", "sd", NULL},
    };
    const XboardDialect *found = dialects;
    while (!g_str_has_prefix(declared->name ? declared->name : "", found->name_prefix))
        found++;
    return found;
}

// "NAME -spin VALUE MIN MAX", "NAME -combo A /// *B", "NAME -check 0", …
static void read_option(const char *text, Declaration *declared) {
    static Pattern form = {
        "(?s-im)^(.*?) -(spin|slider|combo|check|string|file|path|button|save|reset)(?: |$)(.*)"};
    g_auto(GStrv) parts = pattern_groups(&form, text);
    if (!parts)
        return;
    EngineOption *option = declaration_add(declared, parts[1], parts[2]);
    char *rest = parts[3];
    if (option->type == ENGINE_OPTION_SPIN) {
        text_next_word(&rest);
        option->min = g_ascii_strtoll(text_next_word(&rest), NULL, 10);
        option->max = g_ascii_strtoll(text_next_word(&rest), NULL, 10);
    } else if (option->type == ENGINE_OPTION_COMBO) {
        g_auto(GStrv) choices = g_strsplit(rest, "///", -1);
        for (char **choice = choices; *choice; choice++) {
            g_strstrip(*choice);
            g_ptr_array_add(option->choices, g_strdup(*choice + (**choice == '*')));
        }
    }
}

static bool is_accepted(const char *name, const char *value) {
    static const char *const known[] = {
        "analyze",   "colors", "debug",     "done",     "draw",     "egt",      "exclude",
        "highlight", "ics",    "memory",    "myname",   "name",     "nps",      "option",
        "pause",     "ping",   "playother", "reuse",    "setboard", "setscore", "sigint",
        "sigterm",   "smp",    "time",      "usermove", "variants", NULL};
    // Moves are always sent as coordinates.
    return g_str_equal(name, "san") ? !g_str_equal(value, "1") : g_strv_contains(known, name);
}

static void read_features(char *text, Declaration *declared, GString *replies) {
    for (char *equals; (equals = strchr(text, '='));) {
        *equals = '\0';
        const char *name = g_strstrip(text);
        bool quoted = equals[1] == '"';
        char *value = equals + 1 + quoted;
        char *end = value + strcspn(value, quoted ? "\"" : " \t");
        text = end + (*end != '\0');
        *end = '\0';
        if (g_str_equal(name, "option"))
            read_option(value, declared);
        else if (g_str_equal(name, "myname") && !declared->name)
            declared->name = g_strdup(value);
        else if (g_hash_table_size(declared->features) < DECLARATION_MAX_ENTRIES)
            g_hash_table_insert(declared->features, g_strdup(name), g_strdup(value));
        g_string_append_printf(replies, "%s%s %s", replies->len ? "\n" : "",
                               is_accepted(name, value) ? "accepted" : "rejected", name);
    }
}

bool xboard_greet(Channel *channel, Declaration *declared) {
    gint64 give_up = channel->deadline;
    // The protocol gives an engine two seconds for its features, unless it asks for time with
    // done=0. They count from its first reply, so that a slow start does not look like version 1.
    gint64 assume_done = g_get_monotonic_time() + FIRST_REPLY_WAIT_US;
    channel_say(channel, "xboard");
    channel_say(channel, "protover 2");
    while (!declaration_has_feature(declared, "done", false)) {
        gint64 now = g_get_monotonic_time();
        if (now >= assume_done && !g_hash_table_contains(declared->features, "done"))
            break;
        channel->deadline = MIN(give_up, now + NUDGE_US);
        char *line = channel_read(channel);
        if (!line) {
            if (now >= give_up || !channel_forgive(channel, PROCESS_TIMED_OUT))
                return false;
            // GNU Chess holds back its output until more input comes.
            channel_say(channel, "%s",
                        declaration_has_feature(declared, "ping", false) ? "ping 0" : "force");
            continue;
        }
        if (g_str_has_prefix(line, "feature") || strstr(line, "protover"))
            assume_done = MIN(assume_done, g_get_monotonic_time() + FEATURE_WAIT_US);
        if (g_str_equal(text_next_word(&line), "feature")) {
            g_autoptr(GString) replies = g_string_new(NULL);
            read_features(line, declared, replies);
            if (replies->len)
                channel_say(channel, "%s", replies->str);
        }
    }
    return true;
}

static void plan_number(EngineProgram *program, const PlayerSpec *spec, EngineNumber number,
                        const char *feature, const char *command) {
    static const EngineOption any = {.max = G_MAXINT64};
    bool has_feature = declaration_has_feature(program->declared, feature, false);
    if (engine_settle_number(spec, number, has_feature ? &any : NULL))
        g_ptr_array_add(program->setup,
                        g_strdup_printf("%s %" G_GINT64_FORMAT, command, *number.value));
}

static bool plan_option(EngineProgram *program, const char *assignment, GError **error) {
    g_autofree char *value = NULL;
    const EngineOption *option = declaration_resolve(program->declared, assignment, &value, error);
    if (!option)
        return false;
    const char *sent = option->type != ENGINE_OPTION_CHECK ? value
                       : g_str_equal(value, "true")        ? "1"
                                                           : "0";
    g_ptr_array_add(program->setup, option->type == ENGINE_OPTION_BUTTON
                                        ? g_strdup_printf("option %s", option->name)
                                        : g_strdup_printf("option %s=%s", option->name, sent));
    return true;
}

static bool plan_clock(PlayerSpec *spec, GError **error) {
    static Pattern form = {"\\A\\s*(\\d*\\.?\\d*)(?::(\\d+\\.?\\d*))?\\s*\\z"};
    const XboardSettings *given = &spec->info.settings.xboard;
    if (!given->tc && given->mps == OPTION_UNSET)
        return true;
    const char *text = given->tc ? given->tc : "1";
    g_auto(GStrv) parts = pattern_groups(&form, text);
    double seconds =
        parts ? 60 * g_ascii_strtod(parts[1], NULL) + g_ascii_strtod(parts[2], NULL) : 0;
    if (!(seconds >= 0.01 && seconds <= 1e6))
        return refuse(error, ERROR_INPUT, "--tc takes minutes or mm:ss, not '%s'", text);
    if (spec->limit.movetime_ms || spec->info.settings.clock)
        return true;
    spec->limit.clock_ms[WHITE] = spec->limit.clock_ms[BLACK] = (gint64)(1000 * seconds);
    spec->limit.moves_to_go = (int)option_or(given->mps, 40);
    return true;
}

// "st" and "level" cancel each other, and a node limit is said with "st". The first that is given
// of these holds.
static void warn_of_lost_limits(const PlayerSpec *spec) {
    const PlayerSettings *settings = &spec->info.settings;
    gint64 movetime_ms = spec->limit.movetime_ms;
    const char *given[] = {spec->limit.nodes ? "nodes" : NULL,
                           movetime_ms && movetime_ms % XBOARD_ST_UNIT_MS == 0 ? "movetime" : NULL,
                           settings->clock ? "clock" : NULL,
                           movetime_ms % XBOARD_ST_UNIT_MS ? "movetime" : NULL,
                           settings->xboard.tc                    ? "tc"
                           : settings->xboard.mps != OPTION_UNSET ? "mps"
                                                                  : NULL};
    const char *told = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(given); i++) {
        if (told && given[i])
            g_warning("xboard has one time control at a time: %s is told --%s, and not --%s",
                      spec->info.name, told, given[i]);
        told = told ? told : given[i];
    }
}

// A list without "normal" proves nothing: an engine may list only what it plays besides.
static bool check_plays_chess(const Declaration *declared, GError **error) {
    static Pattern other_games = {"^(?:(?:xiangqi|\\w*shogi|janggi),?)+$"};
    const char *variants = g_hash_table_lookup(declared->features, "variants");
    return !variants || !pattern_occurs(&other_games, variants) ||
           refuse(error, ERROR_INPUT, "it plays %s, not chess", variants);
}

bool xboard_plan_setup(EngineProgram *program, PlayerSpec *spec, GError **error) {
    if (!check_plays_chess(program->declared, error))
        return false;
    if (spec->limit.nodes && !declaration_has_feature(program->declared, "nps", false))
        return refuse(error, ERROR_INPUT, "it cannot search by --nodes. Use --depth or --movetime");
    g_ptr_array_add(program->setup, g_strdup("easy"));
    g_ptr_array_add(program->setup, g_strdup("post"));
    const char *book_off = xboard_dialect(program->declared)->book_off;
    if (book_off)
        g_ptr_array_add(program->setup, g_strdup(book_off));
    plan_number(program, spec, HASH_OF(spec), "memory", "memory");
    plan_number(program, spec, THREADS_OF(spec), "smp", "cores");
    const PlayerSettings *settings = &spec->info.settings;
    if (settings->contempt != OPTION_UNSET) {
        g_autofree char *assignment = g_strdup_printf("Contempt=%d", (int)settings->contempt);
        if (!plan_option(program, assignment, NULL))
            engine_settle_number(spec, CONTEMPT_OF(spec), NULL);
    }
    for (const char **assignment = settings->engine_options; assignment && *assignment;
         assignment++)
        if (!plan_option(program, *assignment, error))
            return false;
    warn_of_lost_limits(spec);
    return plan_clock(spec, error);
}

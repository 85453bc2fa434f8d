#include "run/lineup.h"

#include "os/machine.h"
#include "player/settings.h"

// Few enough for the rate limit of a new account.
enum { LLM_WORKERS = 4, ENGINE_OVERHEAD_MIB = 150 };

// The command line may hold any bytes; a run file holds UTF-8.
static json_t *storable(json_t *value) {
    if (!json_is_array(value))
        return json_is_string(value) ? value_text(json_string_value(value)) : json_incref(value);
    json_t *copy = json_array();
    for (size_t i = 0; i < json_array_size(value); i++)
        json_array_append_new(copy, storable(json_array_get(value, i)));
    return copy;
}

static void sort_settings(const Option *table, const PlayerSpec *spec, json_t *settings,
                          json_t *incidental) {
    for (; table->name; table++) {
        json_t *value = json_object_get(spec->settings, table->name);
        if (value && !table->unrecorded)
            field_set(table->incidental ? incidental : settings, table->name, storable(value));
    }
}

static bool is_kind(const PlayerSpec *spec, const char *kind) {
    return g_str_equal(player_spec_kind(spec), kind);
}

static json_t *describe(const PlayerSpec *spec) {
    json_t *settings = json_object(), *incidental = json_object();
    // An engine is known by its hash, so that it may have another path on another machine.
    field_set_text(player_spec_is_engine(spec) ? incidental : settings, "engine", spec->text);
    sort_settings(player_options, spec, settings, incidental);
    if (is_kind(spec, "xboard"))
        sort_settings(xboard_options, spec, settings, incidental);
    if (is_kind(spec, "llm"))
        sort_settings(llm_options, spec, settings, incidental);
    return json_pack("{so,ss,so,so,so}", "name", value_text(spec->name), "kind",
                     player_spec_kind(spec), "sha256", value_text(spec->sha256), "settings",
                     settings, "incidental", incidental);
}

json_t *lineup_describe(const GPtrArray *specs) {
    json_t *players = json_array();
    for (guint i = 0; i < specs->len; i++)
        json_array_append_new(players, describe(specs->pdata[i]));
    return players;
}

bool lineup_has_human(const GPtrArray *specs) {
    for (guint i = 0; i < specs->len; i++)
        if (is_kind(specs->pdata[i], "human"))
            return true;
    return false;
}

guint lineup_workers_for_machine(const GPtrArray *specs) {
    gint64 threads = 0, memory_mib = 0;
    bool has_llm = false;
    for (guint i = 0; i < specs->len; i++) {
        const PlayerSpec *spec = specs->pdata[i];
        has_llm |= is_kind(spec, "llm");
        if (!player_spec_is_engine(spec))
            continue;
        threads = MAX(threads, field_int(spec->settings, "threads", 1)); // one thinks at a time
        memory_mib += field_int(spec->settings, "hash", 0) + ENGINE_OVERHEAD_MIB;
    }
    if (threads == 0)
        return has_llm ? LLM_WORKERS : 1;
    gint64 by_cores = machine_cores() / threads, by_memory = machine_free_mib() / memory_mib;
    return (guint)MAX(1, MIN(by_cores, by_memory));
}

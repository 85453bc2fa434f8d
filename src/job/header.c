#include "job/header.h"

#include "player/identity.h"

enum { MAX_SHARDS = 100000 };

bool shard_parse(const char *text, void *shard, GError **error) {
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    guint64 index, count;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, MAX_SHARDS, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, NULL))
        return refuse(error, ERROR_INPUT, "--shard takes I/N with I from 1 to N, not '%s'", text);
    *(Shard *)shard = (Shard){(guint)index, (guint)count, 1};
    return true;
}

guint shard_index_of(const Shard *shard, guint task) {
    return shard->count ? task / shard->unit % shard->count + 1 : 1;
}

bool shard_has_task(const Shard *shard, guint task) {
    return !shard->count || shard_index_of(shard, task) == shard->index;
}

guint run_header_own_tasks(const RunHeader *header) {
    if (!header->shard.count)
        return header->tasks;
    gint64 unit = header->shard.unit, round = unit * header->shard.count;
    gint64 last = header->tasks % round - (header->shard.index - 1) * unit;
    return (guint)(header->tasks / round * unit + CLAMP(last, 0, unit));
}

static RunHeader *header_new(const char *kind, const char *program, const char *created,
                             guint tasks) {
    RunHeader *header = g_new(RunHeader, 1);
    *header = (RunHeader){g_strdup(kind), g_strdup(program), g_strdup(created), tasks,
                          .players = g_array_new(FALSE, FALSE, sizeof(PlayerInfo))};
    g_array_set_clear_func(header->players, (GDestroyNotify)player_info_clear);
    return header;
}

RunHeader *run_header_new(const char *kind, guint tasks) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *created = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    return header_new(kind, STS_RATING_VERSION, created, tasks);
}

void run_header_free(RunHeader *header) {
    if (!header)
        return;
    g_free(header->kind);
    g_free(header->program);
    g_free(header->created);
    g_array_unref(header->players);
    json_decref(header->plan);
    json_decref(header->about);
    g_free(header);
}

json_t *run_line_mark(json_t *json, Part part) {
    if (part == PART_GAMES)
        field_set_text(json, "part", "games");
    return json;
}

json_t *run_header_to_json(const RunHeader *header) {
    json_t *players = json_array();
    for (guint i = 0; i < header->players->len; i++)
        json_array_append_new(players, player_info_to_json(run_header_player(header, i)));
    const Shard *shard = &header->shard;
    json_t *dealt = shard->count ? json_pack("{si,si,si}", "index", shard->index, "count",
                                             shard->count, "unit", shard->unit)
                                 : NULL;
    json_t *json =
        json_pack("{ss,si,ss,ss,ss,si,so,sO*,so*,si,sO*}", "format", RUN_FORMAT_NAME, "version",
                  RUN_FORMAT_VERSION, "kind", header->kind, "program", header->program, "created",
                  header->created, "tasks", header->tasks, "players", players, "plan", header->plan,
                  "shard", dealt, "jobs", header->jobs, "about", header->about);
    return run_line_mark(json, header->part);
}

static guint read_count(const json_t *json, const char *key) {
    return (guint)field_int_within(json, key, 1, RUN_MAX_TASKS);
}

RunHeader *run_header_from_json(const json_t *json, const char *path, GError **error) {
    if (!g_str_equal(field_text(json, "format", ""), RUN_FORMAT_NAME))
        return refuse_null(error, ERROR_INPUT, "%s:1: not a run file; --out writes those", path);
    gint64 version = field_int(json, "version", 0), tasks = field_int(json, "tasks", -1);
    if (version > RUN_FORMAT_VERSION)
        return refuse_null(error, ERROR_INPUT,
                           "%s:1: format version %" G_GINT64_FORMAT " needs a newer sts_rating",
                           path, version);
    const json_t *players = json_object_get(json, "players"),
                 *shard = json_object_get(json, "shard");
    const char *kind = field_text(json, "kind", NULL);
    if (version < 1 || tasks < 0 || tasks > RUN_MAX_TASKS || !kind || json_array_size(players) == 0)
        return refuse_null(error, ERROR_INPUT, "%s:1: the header is damaged", path);

    RunHeader *header = header_new(kind, field_text(json, "program", ""),
                                   field_text(json, "created", ""), (guint)tasks);
    header->part = field_has(json, "part") ? PART_GAMES : PART_MAIN;
    header->jobs = read_count(json, "jobs");
    if (shard)
        header->shard = (Shard){read_count(shard, "index"), read_count(shard, "count"),
                                read_count(shard, "unit")};
    for (size_t i = 0; i < json_array_size(players); i++) {
        PlayerInfo player = player_info_from_json(json_array_get(players, i));
        // Releases 1 and 2 stored it as the name, which only a match added to.
        if (!player.own_name && player_is_engine(&player) && !player.settings.name &&
            !run_header_is(header, "match"))
            player.own_name = g_intern_string(player.name);
        g_array_append_val(header->players, player);
    }
    header->plan = json_incref(json_object_get(json, "plan"));
    header->about = json_incref(json_object_get(json, "about"));
    return header;
}

static bool check_same(const char *name, const json_t *first, const json_t *second, GError **error);

static bool check_members(const char *name, const json_t *keys, const json_t *first,
                          const json_t *second, GError **error) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)keys, key, value) {
        g_autofree char *inner = g_strconcat(name, *name ? " " : "", key, NULL);
        if (!check_same(inner, json_object_get(first, key), json_object_get(second, key), error))
            return false;
    }
    return true;
}

// A SHA-256, which tells the reader nothing.
static bool is_digest(const json_t *json) {
    enum { DIGITS = 64 };
    return json_string_length(json) == DIGITS &&
           strspn(json_string_value(json), "0123456789abcdef") == DIGITS;
}

static bool check_same(const char *name, const json_t *first, const json_t *second,
                       GError **error) {
    if (first == second || json_equal(first, second))
        return true;
    if (json_is_object(first) && json_is_object(second))
        return check_members(name, first, first, second, error) &&
               check_members(name, second, first, second, error);
    if (is_digest(first) && is_digest(second))
        return refuse(error, ERROR_INPUT, "the %s differs%s", name,
                      g_str_equal(name, "selection") ? " (--limit, --count, --filter or --seed)"
                                                     : "");
    g_autofree char *was = value_excerpt(first), *is = value_excerpt(second);
    return refuse(error, ERROR_INPUT, "the %s differs (%s, then %s)", name, was, is);
}

// Compares the encoded plans, because only a feature knows what its plan means.
bool run_header_check_same(const RunHeader *first, const RunHeader *second, GError **error) {
    g_autoptr(json_t) kind = json_string(first->kind), other_kind = json_string(second->kind);
    if (!check_same("command", kind, other_kind, error) ||
        !check_same("", first->plan, second->plan, error))
        return false;
    if (first->players->len != second->players->len)
        return refuse(error, ERROR_INPUT, "the number of players differs");
    for (guint i = 0; i < first->players->len; i++) {
        g_autofree char *difference =
            player_difference(run_header_player(first, i), run_header_player(second, i));
        if (difference)
            return refuse(error, ERROR_INPUT, "%s", difference);
    }
    return first->tasks == second->tasks ||
           refuse(error, ERROR_INPUT, "the number of tasks differs (%u, then %u)", first->tasks,
                  second->tasks);
}

bool run_header_check_same_shard(const RunHeader *first, const RunHeader *second, GError **error) {
    return run_header_check_same(first, second, error) &&
           (memcmp(&first->shard, &second->shard, sizeof(Shard)) == 0 ||
            refuse(error, ERROR_INPUT, "the --shard differs"));
}

#include "store/run_file.h"

json_t *run_header_new(const char *kind, guint tasks, json_t *players, json_t *plan) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *created = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    return json_pack("{ss,si,ss,ss,ss,sI,so,so}", "format", RUN_FORMAT_NAME, "version",
                     RUN_FORMAT_VERSION, "kind", kind, "program", STS_RATING_VERSION, "created",
                     created, "tasks", (json_int_t)tasks, "players", players, "plan",
                     plan ? plan : json_object());
}

static gint64 shard_number(const json_t *shard, const char *key) {
    return field_int_within(shard, key, 1, RUN_MAX_TASKS);
}

guint run_header_shard_of(const json_t *header, guint task) {
    const json_t *shard = json_object_get(header, "shard");
    return (guint)(task / shard_number(shard, "unit") % shard_number(shard, "count") + 1);
}

bool run_header_has_task(const json_t *header, guint task) {
    return run_header_shard_of(header, task) ==
           shard_number(json_object_get(header, "shard"), "index");
}

guint run_header_own_tasks(const json_t *header) {
    const json_t *shard = json_object_get(header, "shard");
    gint64 tasks = field_int(header, "tasks", 0), unit = shard_number(shard, "unit");
    gint64 round = unit * shard_number(shard, "count");
    gint64 last = tasks % round - (shard_number(shard, "index") - 1) * unit;
    return (guint)(tasks / round * unit + CLAMP(last, 0, unit));
}

bool run_header_same_shard(const json_t *first, const json_t *second) {
    const json_t *a = json_object_get(first, "shard"), *b = json_object_get(second, "shard");
    return a == b || json_equal(a, b);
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

static bool check_same(const char *name, const json_t *first, const json_t *second,
                       GError **error) {
    if (first == second || json_equal(first, second))
        return true;
    if (json_is_object(first) && json_is_object(second))
        return check_members(name, first, first, second, error) &&
               check_members(name, second, first, second, error);
    g_autofree char *was = value_excerpt(first), *is = value_excerpt(second);
    return refuse(error, ERROR_INPUT, "the %s differs (%s, then %s)", name, was, is);
}

static bool check_member(const char *name, const char *key, const json_t *first,
                         const json_t *second, GError **error) {
    return check_same(name, json_object_get(first, key), json_object_get(second, key), error);
}

bool run_header_check_same(const json_t *first, const json_t *second, GError **error) {
    if (!check_member("command", "kind", first, second, error) ||
        !check_member("", "plan", first, second, error))
        return false;
    const json_t *before = json_object_get(first, "players");
    const json_t *after = json_object_get(second, "players");
    for (size_t i = 0; i < MAX(json_array_size(before), json_array_size(after)); i++) {
        const json_t *was = json_array_get(before, i), *is = json_array_get(after, i);
        bool is_llm = g_str_equal(field_text(was, "kind", ""), "llm");
        if (!check_member("kind of player", "kind", was, is, error) ||
            !check_member("setting", "settings", was, is, error) ||
            !check_member(is_llm ? "prompt" : "engine binary or command", "sha256", was, is, error))
            return false;
    }
    return check_member("number of tasks", "tasks", first, second, error);
}

bool run_player_is_engine(const json_t *player) {
    const char *kind = field_text(player, "kind", "");
    return g_str_equal(kind, "uci") || g_str_equal(kind, "xboard");
}

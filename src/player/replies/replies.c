#include "player/replies/replies.h"

#include "player/llm/reading/judge.h"
#include "player/replies/reply_file.h"

#include <math.h>

// The model that the file names, or else the file's name without its folder and ending.
static char *name_of(const ReplyFile *file) {
    for (guint i = 0; i < file->replies->len; i++) {
        const Reply *reply = ((const StoredReply *)file->replies->pdata[i])->reply;
        if (reply && reply->version)
            return g_strdup(reply->version);
    }
    char *name = g_path_get_basename(file->name), *dot = strrchr(name, '.');
    if (dot && dot > name)
        *dot = '\0';
    return name;
}

static bool has_counts(const ReplyFile *file) {
    for (guint i = 0; i < file->replies->len; i++) {
        const Reply *reply = ((const StoredReply *)file->replies->pdata[i])->reply;
        if (reply && !reply->usage.input && !reply->usage.output)
            return false;
    }
    return true;
}

// How the requests were made is not known here, so the run file says nothing of it.
static LlmSettings settings_that_apply(const LlmSettings *given, const ReplyFile *file) {
    LlmSettings kept = player_settings_none().llm;
    kept.api = given->api;
    kept.max_attempts = 1;
    if (has_counts(file)) {
        kept.price_in = given->price_in;
        kept.price_cached = given->price_cached;
        kept.price_out = given->price_out;
    } else if (!isnan(given->price_in)) {
        g_warning("%s has no token counts for some or all replies, so its cost is unknown",
                  file->name);
    }
    return kept;
}

// The file that replies_count() read is kept for the player, since a pipe can be read only once.
static struct {
    char *path;
    ReplyFile *file;
    GError *error;
} counted;

size_t replies_count(const char *path) {
    if (g_strcmp0(counted.path, path) != 0) {
        g_free(counted.path);
        counted.path = g_strdup(path);
        reply_file_free(counted.file);
        g_clear_error(&counted.error);
        counted.file = reply_file_read(path, &counted.error);
    }
    return counted.file ? counted.file->replies->len : 0;
}

static ReplyFile *take_file(const char *path, GError **error) {
    replies_count(path);
    g_clear_pointer(&counted.path, g_free);
    if (counted.error)
        g_propagate_error(error, g_steal_pointer(&counted.error));
    return g_steal_pointer(&counted.file);
}

static bool prepare(PlayerSpec *spec, GError **error) {
    const char *path = spec->info.settings.engine + strlen(REPLIES_PREFIX);
    ReplyFile *file = *path ? take_file(path, error)
                            : refuse_null(error, ERROR_INPUT, "name the file, as in replies:FILE");
    if (!file)
        return false;
    spec->info.kind = PLAYER_LLM;
    spec->info.name = name_of(file);
    spec->info.settings.llm = settings_that_apply(&spec->info.settings.llm, file);
    spec->shared = file;
    spec->free_shared = (GDestroyNotify)reply_file_free;
    return true;
}

static Answer *play(G_GNUC_UNUSED void *state, const PlayerSpec *spec, const Request *request,
                    GError **error) {
    const ReplyFile *file = spec->shared;
    const StoredReply *stored = reply_file_find(file, request->id);
    if (!stored)
        return refuse_null(error, ERROR_MISSING, "%s: the reply to '%s' is missing", file->name,
                           request->id);
    if (!stored->reply)
        return refuse_null(error, ERROR_MISSING, "%s:%u: the reply to '%s' is missing: %s",
                           file->name, stored->line, request->id, stored->failure);
    const char *api = spec->info.settings.llm.api;
    const Wire *wire = stored->wire ? stored->wire : api ? wire_named(api) : &chat_wire;
    return judge_reply(wire, stored->reply, request);
}

bool replies_have(const PlayerSpec *spec, const char *id) {
    return reply_file_find(spec->shared, id) != NULL;
}

void replies_warn_of_unknown(const PlayerSpec *spec, const GPtrArray *ids) {
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < ids->len; i++)
        g_hash_table_add(found, (gpointer)reply_file_find(spec->shared, ids->pdata[i]));
    reply_file_warn_of_others(spec->shared, found);
}

const PlayerClass replies_class = {.prepare = prepare, .play = play};

#include "player/replies/replies.h"

#include "base/text.h"
#include "base/text_file.h"
#include "player/llm/export.h"
#include "player/llm/reading/judge.h"
#include "player/llm/reading/reply_json.h"
#include "player/llm/reading/thoughts.h"
#include "player/llm/wire/decoder.h"

#include <math.h>

#define EXAMPLE "{\"id\": \"...\", \"reply\": \"...\"}"

enum { NAMED_AT_MOST = 100, ID_LENGTH = 120, CAUSE_LENGTH = 300 };

typedef struct {
    char *id;
    guint line;
    Reply *reply;     // NULL when the request failed
    char *failure;    // then the cause
    const Wire *wire; // of a batch's reply; NULL for a plain one
} StoredReply;

typedef struct {
    char *name;
    GPtrArray *replies; // StoredReply, in the file's order
    GHashTable *by_id;
} ReplyFile;

// Ids for a warning.
typedef struct {
    GString *text;
    guint count;
} IdList;

static void id_list_add(IdList *list, const StoredReply *stored) {
    g_autofree char *id = text_excerpt(stored->id, ID_LENGTH);
    if (list->count++ < NAMED_AT_MOST)
        g_string_append_printf(list->text, "\n  line %u: %s", stored->line, id);
}

static void id_list_warn(const IdList *list, const ReplyFile *file, const char *kind,
                         const char *consequence) {
    if (list->count)
        g_warning("%s has %u %s id%s; %s%s%s", file->name, list->count, kind,
                  list->count == 1 ? "" : "s", consequence, list->text->str,
                  list->count > NAMED_AT_MOST ? "\n  and more" : "");
}

static void stored_reply_free(StoredReply *stored) {
    g_free(stored->id);
    reply_free(stored->reply);
    g_free(stored->failure);
    g_free(stored);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StoredReply, stored_reply_free)

static void reply_file_free(ReplyFile *file) {
    if (!file)
        return;
    g_free(file->name);
    g_hash_table_unref(file->by_id);
    g_ptr_array_unref(file->replies);
    g_free(file);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReplyFile, reply_file_free)

// Tools for tables turn an id of digits into a number.
static char *id_in(const json_t *line, const char *key) {
    const json_t *id = json_object_get(line, key);
    return json_is_integer(id)
               ? g_strdup_printf("%" G_GINT64_FORMAT, (gint64)json_integer_value(id))
               : g_strdup(json_string_value(id));
}

static bool check_plain(const json_t *line, GError **error) {
    const json_t *reply = json_object_get(line, "reply");
    if (!reply && (field_has(line, "messages") || field_has(line, "body") ||
                   field_has(line, "params") || field_has(line, "requests")))
        return refuse(
            error, ERROR_INPUT,
            "this is a request, without a \"reply\"; name the file of the model's replies");
    g_autofree char *failure = reply_json_failure(line);
    return json_is_string(reply) || json_is_null(reply) || failure ||
           refuse(error, ERROR_INPUT, "the line needs \"reply\" with a text, as in " EXAMPLE);
}

static StoredReply *read_line(const char *text, guint number, GError **error) {
    g_autoptr(json_t) line = decoder_load(text);
    if (!json_is_object(line)) {
        json_error_t flaw;
        json_decref(json_loads(text, 0, &flaw));
        g_autofree char *cause = text_excerpt(line ? "it is an array" : flaw.text, CAUSE_LENGTH);
        return refuse_null(error, ERROR_INPUT,
                           "not a JSON object (%s); each line must be like " EXAMPLE, cause);
    }
    bool is_batch = batch_is_result(line);
    if (!is_batch && !check_plain(line, error))
        return NULL;
    g_autoptr(StoredReply) stored = g_new(StoredReply, 1);
    *stored = (StoredReply){id_in(line, is_batch ? "custom_id" : "id"), number};
    if (!stored->id)
        return refuse_null(error, ERROR_INPUT, "the line needs \"id\" with a text, as in " EXAMPLE);
    g_autoptr(GError) failure = NULL;
    stored->reply = is_batch ? batch_read_result(line, &stored->wire, &failure)
                             : reply_json_read(line, thoughts_look_cut, &failure);
    if (stored->reply)
        json_array_clear(stored->reply->replay);
    else
        stored->failure = text_excerpt(failure->message, CAUSE_LENGTH);
    return g_steal_pointer(&stored);
}

// A request that failed may be answered further down, by the results of a second batch.
static void keep(ReplyFile *file, StoredReply *stored, IdList *repeated) {
    StoredReply *earlier = g_hash_table_lookup(file->by_id, stored->id);
    if (!earlier) {
        g_ptr_array_add(file->replies, stored);
        g_hash_table_insert(file->by_id, stored->id, stored);
        return;
    }
    if (earlier->reply && stored->reply) {
        id_list_add(repeated, stored);
    } else if (stored->reply) {
        earlier->reply = g_steal_pointer(&stored->reply);
        earlier->wire = stored->wire;
        earlier->line = stored->line;
    }
    stored_reply_free(stored);
}

static bool read_lines(ReplyFile *file, TextFile *text, GError **error) {
    g_autoptr(GString) named = g_string_new(NULL);
    IdList repeated = {named};
    while (!text->ended) {
        if (!text_file_next_line(text, error))
            return false;
        if (!*g_strstrip(text->line->str))
            continue;
        StoredReply *stored = read_line(text->line->str, text->line_number, error);
        if (!stored) {
            g_prefix_error(error, "%s:%u: ", file->name, text->line_number);
            return false;
        }
        keep(file, stored, &repeated);
    }
    id_list_warn(&repeated, file, "repeated", "the first reply to each counts");
    return file->replies->len > 0 || refuse(error, ERROR_INPUT, "%s has no replies", file->name);
}

static ReplyFile *reply_file_read(const char *path, GError **error) {
    g_autoptr(TextFile) text = text_file_open(path, error);
    if (!text)
        return NULL;
    text->max_bytes = ASSEMBLY_MAX_BYTES;
    g_autoptr(ReplyFile) file = g_new(ReplyFile, 1);
    *file = (ReplyFile){text_line(path),
                        g_ptr_array_new_with_free_func((GDestroyNotify)stored_reply_free),
                        g_hash_table_new(g_str_hash, g_str_equal)};
    return read_lines(file, text, error) ? g_steal_pointer(&file) : NULL;
}

static const StoredReply *reply_file_find(const ReplyFile *file, const char *id) {
    const StoredReply *stored = g_hash_table_lookup(file->by_id, id);
    g_autofree char *custom_id = stored ? NULL : batch_id(id);
    return stored ? stored : g_hash_table_lookup(file->by_id, custom_id);
}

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

// How the requests were made is not known here, so the run file says only what the user does.
static LlmSettings settings_that_apply(const LlmSettings *given, const ReplyFile *file) {
    LlmSettings kept = player_settings_none().llm;
    kept.api = given->api;
    kept.position_as = given->position_as;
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

size_t replies_count(const PlayerSpec *spec) {
    return ((const ReplyFile *)spec->prepared)->replies->len;
}

static bool prepare(PlayerSpec *spec, GError **error) {
    const char *path = spec->info.settings.engine + strlen(REPLIES_PREFIX);
    ReplyFile *file = *path ? reply_file_read(path, error)
                            : refuse_null(error, ERROR_INPUT, "name the file, as in replies:FILE");
    if (!file)
        return false;
    spec->info.name = name_of(file);
    spec->info.settings.llm = settings_that_apply(&spec->info.settings.llm, file);
    spec->prepared = file;
    spec->free_prepared = (GDestroyNotify)reply_file_free;
    return true;
}

static Answer *play(G_GNUC_UNUSED void *state, const PlayerSpec *spec, const Request *request,
                    GError **error) {
    const ReplyFile *file = spec->prepared;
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
    return reply_file_find(spec->prepared, id) != NULL;
}

bool replies_match(const PlayerSpec *spec, const char *glob) {
    const GPtrArray *replies = ((const ReplyFile *)spec->prepared)->replies;
    for (guint i = 0; i < replies->len; i++)
        if (g_pattern_match_simple(glob, ((const StoredReply *)replies->pdata[i])->id))
            return true;
    return false;
}

void replies_warn_of_unknown(const PlayerSpec *spec, const GPtrArray *ids) {
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < ids->len; i++)
        g_hash_table_add(found, (gpointer)reply_file_find(spec->prepared, ids->pdata[i]));
    const ReplyFile *file = spec->prepared;
    g_autoptr(GString) named = g_string_new(NULL);
    IdList unknown = {named};
    for (guint i = 0; i < file->replies->len; i++)
        if (!g_hash_table_contains(found, file->replies->pdata[i]))
            id_list_add(&unknown, file->replies->pdata[i]);
    id_list_warn(&unknown, file, "unknown",
                 "no position here has such an id and board. To use them, give the export's -f, "
                 "--limit, --filter, --seed and --epochs");
}

const PlayerClass replies_class = {PLAYER_LLM, prepare, .play = play};

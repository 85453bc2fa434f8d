#include "job/resume.h"

#include "os/output.h"
#include "player/player.h"

#include <errno.h>
#include <math.h>

LockedFile *run_file_lock(const char *path, bool must_be_new, GError **error) {
    LockedFile *file = locked_file_open(path, must_be_new);
    if (!file && errno == EEXIST)
        return refuse_null(
            error, ERROR_INPUT,
            "%s exists. Add --resume to go on with it, or name another file with --out", path);
    if (!file && errno == EBUSY)
        return refuse_null(error, ERROR_INPUT, "another run is writing %s", path);
    if (!file)
        refuse_to_write(error, ERROR_INPUT, path);
    return file;
}

// `growth` is NULL where the records stay as they are.
static bool each_record(RunReader *reader, const RecordFormat *format, const Growth *growth,
                        RecordFunc on_record, void *data, GError **error) {
    return growth ? growth->each(reader, growth->context, on_record, data, error)
                  : run_reader_each(reader, format, on_record, data, error);
}

typedef struct {
    const char *path;
    LockedFile *lock;
    const RunHeader *header;
    const RecordFormat *format;
    const Growth *growth;
    FILE *stream;
} Rewrite;

static bool copy_record(void *record, void *data, G_GNUC_UNUSED GError **error) {
    const Rewrite *rewrite = data;
    g_autoptr(json_t) json = record_encode(rewrite->format, record);
    run_line_write(rewrite->stream, run_line_mark(json, rewrite->header->part));
    rewrite->format->free(record);
    return true;
}

static bool write_anew(FILE *stream, const void *data, GError **error) {
    Rewrite rewrite = *(const Rewrite *)data;
    rewrite.stream = stream;
    g_autoptr(json_t) header = run_header_to_json(rewrite.header);
    Part part = rewrite.header->part;
    if (part == PART_GAMES && run_part_copy(rewrite.path, PART_MAIN, stream, error) < 0)
        return false;
    run_line_write(stream, header);
    g_autoptr(RunReader) reader = run_part_open(rewrite.path, part, error);
    if (!reader ||
        !each_record(reader, rewrite.format, rewrite.growth, copy_record, &rewrite, error) ||
        (part == PART_MAIN && run_part_copy(rewrite.path, PART_GAMES, stream, error) < 0))
        return false;
    locked_file_give_way(rewrite.lock);
    return true;
}

bool run_file_replace_header(const char *path, LockedFile *lock, const RunHeader *header,
                             GError **error) {
    return output_write(path, write_anew, &(Rewrite){path, lock, header, &raw_format}, error);
}

static bool is_outgrown(const RunHeader *stored, const RunHeader *header, const Growth *growth) {
    return growth && growth->extends && growth->extends(header, stored);
}

bool resume_check(const char *path, const RunHeader *stored, const RunHeader *header,
                  const Growth *growth, GError **error) {
    RunHeader at_stored_size = *header;
    if (is_outgrown(stored, header, growth)) {
        at_stored_size.plan = stored->plan;
        at_stored_size.tasks = stored->tasks;
        at_stored_size.shard.unit = stored->shard.unit;
    }
    if (run_header_check_same_shard(stored, &at_stored_size, error))
        return true;
    g_prefix_error(error,
                   "cannot resume %s, which needs its first suite, player and settings: ", path);
    return false;
}

static bool take_price(double *stored, double given) {
    bool is_new = !isnan(given) && given != *stored;
    *stored = is_new ? given : *stored;
    return is_new;
}

// Whether any of them is new. An opponent's --elo may be changed in the same way.
static bool take_prices(PlayerInfo *player, const PlayerInfo *from) {
    LlmSettings *was = &player->settings.llm;
    const LlmSettings *is = &from->settings.llm;
    return take_price(&was->price_in, is->price_in) +
           take_price(&was->price_cached, is->price_cached) +
           take_price(&was->price_out, is->price_out) +
           take_price(&player->settings.elo, from->settings.elo);
}

static bool take_all_prices(RunHeader *header, const RunHeader *from) {
    bool is_new = false;
    for (guint i = 0; i < MIN(header->players->len, from->players->len); i++)
        is_new |=
            take_prices(&g_array_index(header->players, PlayerInfo, i), run_header_player(from, i));
    return is_new;
}

void resume_recall_prices(const char *path, RunHeader *header, GPtrArray *specs) {
    g_autoptr(RunHeader) stored = run_part_header(path, header->part);
    if (!stored)
        return;
    take_all_prices(stored, header);
    take_all_prices(header, stored);
    for (guint i = 0; i < specs->len; i++)
        take_prices(&player_spec_at(specs, i)->info, run_header_player(header, i));
}

// The header is read under the lock, since another --resume may be rewriting the file. What else is
// wrong with the file is the writer's to say.
bool resume_amend(const char *path, const RunHeader *header, const RecordFormat *format,
                  const Growth *growth, GError **error) {
    if (!run_file_detect(path))
        return true;
    g_autoptr(LockedFile) lock = run_file_lock(path, false, error);
    if (!lock)
        return false;
    g_autoptr(RunHeader) stored = run_part_header(path, header->part);
    if (!stored)
        return true;
    bool is_repriced = take_all_prices(stored, header), grows = is_outgrown(stored, header, growth);
    if (!is_repriced && !grows)
        return true;
    if (!resume_check(path, stored, header, growth, error))
        return false;
    if (!grows)
        return run_file_replace_header(path, lock, stored, error);
    RunHeader grown = *header;
    grown.created = stored->created;
    grown.players = stored->players; // with their names, as on any --resume
    if (!output_write(path, write_anew, &(Rewrite){path, lock, &grown, format, growth}, error))
        return false;
    g_message("%s %s: it was planned for %u results, and is now for %u",
              header->tasks < stored->tasks ? "Reduced" : "Enlarged", path,
              run_header_own_tasks(stored), run_header_own_tasks(header));
    return true;
}

typedef struct {
    GHashTable *tasks;
    GDestroyNotify free_record;
} Stored;

static bool note_task(void *record, void *data, G_GNUC_UNUSED GError **error) {
    const Stored *stored = data;
    g_hash_table_add(stored->tasks, GUINT_TO_POINTER(((const Record *)record)->task));
    stored->free_record(record);
    return true;
}

GArray *resume_tasks_to_do(const char *path, const RunHeader *header, bool by_any_player,
                           const RecordFormat *format, const Growth *growth, GError **error) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    if (path && g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autoptr(RunReader) reader = run_reader_open(path, error);
        if (!reader)
            return NULL;
        const RunHeader *stored = run_reader_header(reader);
        RunHeader wanted = *header;
        if (by_any_player)
            wanted.players = stored->players;
        if (!resume_check(path, stored, &wanted, growth, error) ||
            !each_record(reader, format, is_outgrown(stored, &wanted, growth) ? growth : NULL,
                         note_task, &(Stored){done, format->free}, error))
            return NULL;
    }
    GArray *tasks = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint task = 0; task < header->tasks; task++)
        if (shard_has_task(&header->shard, task) &&
            !g_hash_table_contains(done, GUINT_TO_POINTER(task)))
            g_array_append_val(tasks, task);
    return tasks;
}

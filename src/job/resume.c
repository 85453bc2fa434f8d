#include "job/resume.h"

#include "player/player.h"

#include <math.h>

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
    g_autoptr(RunHeader) stored = run_file_header(path);
    if (!stored)
        return;
    take_all_prices(stored, header);
    take_all_prices(header, stored);
    for (guint i = 0; i < specs->len; i++)
        take_prices(&player_spec_at(specs, i)->info, run_header_player(header, i));
}

// What else is wrong with the file is the writer's to say.
static bool amend_locked(const char *path, LockedFile *lock, const RunHeader *header,
                         const RecordFormat *format, const Growth *growth, GError **error) {
    g_autoptr(RunHeader) stored = run_file_header(path);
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
    if (!run_file_amend(path, &(Amendment){&grown, format, growth->each, growth->context, lock},
                        error))
        return false;
    g_message("%s %s: it was planned for %u results, and is now for %u",
              header->tasks < stored->tasks ? "Reduced" : "Enlarged", path,
              run_header_own_tasks(stored), run_header_own_tasks(header));
    return true;
}

// The header is read under the lock, since another --resume may be rewriting the file.
bool resume_amend(const char *path, const RunHeader *header, const RecordFormat *format,
                  const Growth *growth, GError **error) {
    if (!run_file_detect(path))
        return true;
    LockedFile *lock = run_file_lock(path, false, error);
    if (!lock)
        return false;
    bool is_amended = amend_locked(path, lock, header, format, growth, error);
    locked_file_close(lock);
    return is_amended;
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
        Stored found = {done, format->free};
        if (!resume_check(path, stored, &wanted, growth, error) ||
            !(is_outgrown(stored, &wanted, growth)
                  ? growth->each(reader, growth->context, note_task, &found, error)
                  : run_reader_each(reader, format, note_task, &found, error)))
            return NULL;
    }
    GArray *tasks = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint task = 0; task < header->tasks; task++)
        if (shard_has_task(&header->shard, task) &&
            !g_hash_table_contains(done, GUINT_TO_POINTER(task)))
            g_array_append_val(tasks, task);
    return tasks;
}

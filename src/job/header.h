// The first line of a run file: what was run, by whom, and which part of it the file holds.
#pragma once

#include "player/info.h"

#define RUN_FORMAT_NAME "sts_rating-run"
enum { RUN_FORMAT_VERSION = 1, RUN_MAX_TASKS = 100000000 };

// Part `index` (from 1) of `count`: the shards take turns at `unit` tasks. All zeros is a whole
// run.
typedef struct {
    guint index, count, unit;
} Shard;

// An option's `parse`, for "I/N".
bool shard_parse(const char *text, void *shard, GError **error);
// The index of the shard that does `task`.
guint shard_index_of(const Shard *shard, guint task);
bool shard_has_task(const Shard *shard, guint task);

// The games of a comparison follow its positions in one file, as a match with a header of its own.
// Each of their lines has the key "part".
typedef enum { PART_MAIN, PART_GAMES } Part;

typedef struct {
    char *kind; // "rate", "analyze", "match", …
    char *program, *created;
    guint tasks; // of the whole run
    guint jobs;
    Shard shard;
    Part part;
    GArray *players; // PlayerInfo
    // The feature of that kind encodes and decodes these. The plan is all but the players that
    // decides the records; `about` (or NULL) is for reports, and may differ on resume.
    json_t *plan, *about;
} RunHeader;

// Created now, with no players yet.
RunHeader *run_header_new(const char *kind, guint tasks);
void run_header_free(RunHeader *header);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunHeader, run_header_free)

// Makes a header or a record a line of that part, and returns it.
json_t *run_line_mark(json_t *json, Part part);
json_t *run_header_to_json(const RunHeader *header);
// `json` may be NULL. Messages start with `path`.
RunHeader *run_header_from_json(const json_t *json, const char *path, GError **error);

// Fails, naming the first difference, unless both describe the same run. Shards may differ.
bool run_header_check_same(const RunHeader *first, const RunHeader *second, GError **error);
// The same, and they must be the same shard of it.
bool run_header_check_same_shard(const RunHeader *first, const RunHeader *second, GError **error);
// How many tasks its shard has.
guint run_header_own_tasks(const RunHeader *header);

static inline bool run_header_is(const RunHeader *header, const char *kind) {
    return g_str_equal(header->kind, kind);
}

static inline const PlayerInfo *run_header_player(const RunHeader *header, guint index) {
    return &g_array_index(header->players, PlayerInfo, index);
}

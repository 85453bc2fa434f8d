#include "match/extend.h"

#include "job/amend.h"
#include "job/run_path.h"
#include "match/record.h"
#include "match/schedule.h"

#include <math.h>

typedef struct {
    const MatchSettings *shorter, *longer;
    RecordFunc on_record;
    void *data;
} Extension;

static bool renumber(void *game, void *data, GError **error) {
    const Extension *extension = data;
    Record *record = game;
    record->task = schedule_renumber(extension->shorter, record->task, extension->longer);
    return extension->on_record(game, extension->data, error);
}

static bool each_renumbered(RunReader *reader, const void *context, RecordFunc on_record,
                            void *data, GError **error) {
    const Extension *sizes = context;
    return run_reader_each(reader, &game_record_format, renumber,
                           &(Extension){sizes->shorter, sizes->longer, on_record, data}, error);
}

static bool check_is_start(const RunHeader *stored, const RunHeader *wanted,
                           const MatchSettings *shorter, GError **error) {
    g_autoptr(json_t) plan = match_plan_json(shorter);
    RunHeader start = *wanted;
    start.plan = plan;
    start.tasks = (guint)schedule_games(shorter);
    return run_header_check_same(stored, &start, error);
}

// `settings` with the stored match's number of games. False if it has none, or more.
static bool shorten(const MatchSettings *settings, const RunHeader *stored,
                    MatchSettings *shorter) {
    *shorter = *settings;
    shorter->games = match_stored_in(stored).games;
    return shorter->games > 0 && shorter->games <= settings->games;
}

typedef struct {
    const MatchSettings *settings;
    const RunHeader *header;
} Wanted;

static bool is_start(const RunHeader *stored, const void *data) {
    const Wanted *wanted = data;
    MatchSettings shorter;
    return shorten(wanted->settings, stored, &shorter) &&
           check_is_start(stored, wanted->header, &shorter, NULL);
}

// An anchor that is not named again stays. Says whether any has changed.
static bool update_anchors(GArray *players, const RunHeader *wanted) {
    bool has_changed = false;
    for (guint i = 0; i < players->len; i++) {
        double *stored = &g_array_index(players, PlayerInfo, i).settings.elo;
        double given = run_header_player(wanted, i)->settings.elo;
        if (!isnan(given) && given != *stored) {
            *stored = given;
            has_changed = true;
        }
    }
    return has_changed;
}

bool match_extend(const MatchSettings *settings, const RunHeader *wanted, const JobOptions *options,
                  GError **error) {
    g_autofree char *path = options->path
                                ? g_strdup(options->path)
                                : run_path_newest("match", is_start, &(Wanted){settings, wanted});
    g_autoptr(RunHeader) stored = path ? run_file_header(path) : NULL;
    MatchSettings shorter;
    if (!stored || wanted->tasks > RUN_MAX_TASKS || !shorten(settings, stored, &shorter))
        return true;
    RunHeader header = *stored;
    bool grows = shorter.games < settings->games;
    g_autoptr(GError) cause = NULL;
    if (!check_is_start(&header, wanted, &shorter, &cause))
        return !grows ||
               refuse(error, ERROR_INPUT, "cannot add games to %s: %s", path, cause->message);
    if (header.shard.count || wanted->shard.count)
        return !grows || refuse(error, ERROR_INPUT,
                                "cannot add games to %s as a shard; merge the shards first, and go "
                                "on without --shard",
                                path);
    if (!update_anchors(header.players, wanted) && !grows)
        return true;
    header.plan = wanted->plan;
    header.tasks = wanted->tasks;
    return run_file_amend(path,
                          &(Amendment){&header, &game_record_format, each_renumbered,
                                       &(Extension){&shorter, settings}},
                          error);
}

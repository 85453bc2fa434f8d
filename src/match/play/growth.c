#include "match/play/growth.h"

#include "match/play/schedule.h"
#include "match/record.h"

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
    const RunHeader *stored = run_reader_header(reader);
    MatchSettings shorter = *(const MatchSettings *)context;
    shorter.games = match_stored_in(stored).games;
    g_autoptr(json_t) plan = match_plan_json(&shorter);
    RunHeader start = *stored;
    start.plan = plan;
    start.tasks = (guint)schedule_games(&shorter);
    if (!run_header_check_same(stored, &start, error)) {
        g_prefix_error(error, "cannot add games to the stored match: ");
        return false;
    }
    if (stored->shard.count)
        return refuse(
            error, ERROR_INPUT,
            "cannot add games to a shard; merge the shards first, and go on without --shard");
    return run_reader_each(reader, &game_record_format, renumber,
                           &(Extension){&shorter, context, on_record, data}, error);
}

static bool extends(const RunHeader *header, const RunHeader *stored) {
    guint games = match_stored_in(stored).games;
    return games > 0 && games < match_stored_in(header).games;
}

Growth match_growth(const MatchSettings *settings) {
    return (Growth){extends, each_renumbered, settings};
}

bool match_can_resume(const MatchSettings *settings, const JobOptions *options,
                      const RunHeader *stored) {
    StoredMatch match = match_stored_in(stored);
    const char *path = settings->openings.path;
    g_autofree char *book = path ? g_path_get_basename(path) : NULL;
    if (settings->games < match.games || (match.book && g_strcmp0(book, match.book) != 0))
        return false;
    MatchSettings shorter = *settings;
    shorter.games = match.games;
    g_autoptr(json_t) plan = match_plan_json(&shorter);
    json_object_set(plan, "openings", json_object_get(stored->plan, "openings"));
    Job job = {"match", .tasks = stored->tasks, .tasks_per_unit = 2, .players = settings->players,
               .plan = plan};
    g_autoptr(RunHeader) header = job_header(&job, options);
    return run_header_check_same_shard(stored, header, NULL);
}

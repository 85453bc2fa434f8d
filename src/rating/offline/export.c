#include "rating/offline/export.h"

#include "os/output.h"
#include "player/replies/replies.h"

typedef struct {
    const Questions *questions;
    const GArray *tasks;
    ExportFormat format;
    const RequestFile *file;
    guint *requests;
} Export;

static bool check_size(const RequestFile *file, guint requests, gsize bytes, GError **error) {
    return !file->provider ||
           (requests <= file->max_requests && bytes <= file->max_megabytes * (gsize)1000000) ||
           refuse(error, ERROR_INPUT,
                  "a batch of %s holds at most %u requests and %u MB; write it in parts with "
                  "--shard I/N",
                  file->provider, file->max_requests, file->max_megabytes);
}

static bool write_requests(FILE *stream, const void *data, GError **error) {
    const Export *export = data;
    const RequestFile *file = export->file;
    const PlayerSpec *spec = player_spec_at(export->questions->players, 0);
    gsize bytes = strlen(file->opening) + strlen(file->closing);
    fputs(file->opening, stream);
    for (guint i = 0; i < export->tasks->len; i++) {
        g_autoptr(Question) question =
            question_new(export->questions, g_array_index(export->tasks, guint, i));
        do {
            g_autofree char *line = export_line(spec, export->format, &question->request);
            fprintf(stream, "%s%s", (*export->requests)++ ? file->separator : "", line);
            bytes += strlen(file->separator) + strlen(line);
        } while (question_advance(question));
        if (!check_size(file, *export->requests, bytes, error))
            return false;
    }
    fputs(file->closing, stream);
    return true;
}

bool offline_export(const Questions *questions, const GArray *tasks, ExportFormat format,
                    const char *path, guint *requests, GError **error) {
    const RequestFile *file = export_file_of(player_spec_at(questions->players, 0), format, error);
    *requests = 0;
    if (file && tasks->len == 0)
        return refuse(error, ERROR_INPUT, "there is nothing left to ask, so %s is not written",
                      path);
    return file && check_size(file, tasks->len, 0, error) &&
           output_write(path, write_requests, &(Export){questions, tasks, format, file, requests},
                        error);
}

// Such a reply was for whichever position stood in that place when it was asked.
static bool warn_of_id_by_place(const Question *question, const PlayerSpec *spec) {
    const SuiteItem *item = question->item;
    g_autofree char *numbered = g_strdup_printf("%s@%u", item->id, item->number);
    const char *id = item->is_unnamed ? item->id : numbered;
    if (!replies_have(spec, id))
        return false;
    g_warning("replies with ids such as '%s' are not scored: that names a place in %s, whose lines "
              "may have moved. Export the prompts again; or, if no line has moved, write these "
              "ids into the suite",
              id, question->questions->plan->suite->name);
    return true;
}

static void warn_of_unknown_ids(const Questions *questions, guint player) {
    const PlayerSpec *spec = player_spec_at(questions->players, player);
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    for (guint task = player; task < questions_count(questions); task += questions->players->len) {
        g_autoptr(Question) question = question_new(questions, task);
        do {
            char *plain = question_plain_id(question);
            if (plain)
                g_ptr_array_add(ids, plain);
            else if (warn_of_id_by_place(question, spec))
                return;
            g_ptr_array_add(ids, g_strdup(question->id));
        } while (question_advance(question));
    }
    replies_warn_of_unknown(spec, ids);
}

void offline_warn_of_unknown_ids(const Questions *questions) {
    for (guint player = 0; player < questions->players->len; player++)
        if (player_is_replies(&player_spec_at(questions->players, player)->info))
            warn_of_unknown_ids(questions, player);
}

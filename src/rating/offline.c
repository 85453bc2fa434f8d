#include "rating/offline.h"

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

void offline_warn_of_unknown_ids(const Questions *questions) {
    guint players = questions->players->len;
    for (guint player = 0; player < players; player++) {
        const PlayerSpec *spec = player_spec_at(questions->players, player);
        if (!player_is_replies(&spec->info))
            continue;
        g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
        for (guint task = player; task < questions_count(questions); task += players) {
            g_autoptr(Question) question = question_new(questions, task);
            do
                g_ptr_array_add(ids, g_strdup(question->id));
            while (question_advance(question));
        }
        replies_warn_of_unknown(spec, ids);
    }
}

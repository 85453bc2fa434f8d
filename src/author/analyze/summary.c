#include "author/analyze/summary.h"

#include "base/text.h"
#include "job/reader.h"

static bool add_position(void *record, void *data, G_GNUC_UNUSED GError **error) {
    AnalysisSummary *summary = data;
    Analysis *analysis = record;
    g_autofree char *id = analysis->id;
    analysis->id = text_line(id ? id : "");
    g_ptr_array_add(summary->positions, analysis);
    if (answer_line_count(analysis->answer) == 0) {
        summary->faults++;
        return true;
    }
    int depth = answer_line(analysis->answer, 0)->depth;
    summary->shallowest = MIN(summary->shallowest, depth);
    summary->deepest = MAX(summary->deepest, depth);
    return true;
}

AnalysisSummary *analysis_summary_load(const char *path, GError **error) {
    g_autoptr(RunReader) reader = run_reader_open(path, error);
    if (!reader)
        return NULL;
    const RunHeader *header = run_reader_header(reader);
    g_autoptr(AnalysisSummary) summary = g_new(AnalysisSummary, 1);
    *summary = (AnalysisSummary){g_strdup(path), text_line(run_header_player(header, 0)->name),
                                 g_ptr_array_new_with_free_func(analysis_format.free),
                                 run_header_own_tasks(header), .shallowest = G_MAXINT};
    return run_reader_each_in_order(reader, &analysis_format, add_position, summary, error)
               ? g_steal_pointer(&summary)
               : NULL;
}

void analysis_summary_free(AnalysisSummary *summary) {
    g_free(summary->path);
    g_free(summary->engine);
    g_ptr_array_unref(summary->positions);
    g_free(summary);
}

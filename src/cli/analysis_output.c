#include "cli/analysis_output.h"

#include "cli/shared.h"
#include "os/output.h"
#include "report/analysis.h"
#include "report/analysis_csv.h"

#include <errno.h>

typedef struct {
    const AnalysisReport *report;
    const AnalyzedPosition *position;
} CsvFile;

static bool write_csv(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const CsvFile *file = data;
    const GArray *lines = file->position->answer->lines;
    analysis_csv_header(stream);
    analysis_csv_rows(stream, &file->position->position, &g_array_index(lines, Line, 0), lines->len,
                      file->report->engine);
    return true;
}

static bool write_csv_files(const char *folder, const char *user, const AnalysisReport *report,
                            GError **error) {
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return refuse(error, ERROR_FATAL, "cannot make %s: %s", folder, g_strerror(errno));
    g_autofree char *safe_user = g_strdelimit(g_strdup(user), "/\\", '_');
    for (guint i = 0; i < report->positions->len; i++) {
        CsvFile file = {.report = report,
                        .position = &g_array_index(report->positions, AnalyzedPosition, i)};
        if (analyzed_position_lines(file.position) == 0)
            continue;
        g_autofree char *path =
            g_strdup_printf("%s/index_%u_d%d_%s.csv", folder, file.position->number,
                            g_array_index(file.position->answer->lines, Line, 0).depth, safe_user);
        if (!output_write(path, write_csv, &file, error))
            return false;
    }
    return true;
}

bool analysis_output(const Arguments *arguments, const char *run_path, GError **error) {
    g_autoptr(AnalysisReport) report = analysis_report_load(run_path, error);
    if (!report)
        return false;
    if (field_flag(arguments->options, "json")) {
        json_t *json = analysis_report_to_json(report);
        field_set_text(json, "run_file", run_path);
        shared_print_json(json);
    } else {
        analysis_report_print(stdout, report);
    }
    const char *folder = field_text(arguments->options, "csv-dir", NULL);
    return !folder || write_csv_files(folder, field_text(arguments->options, "username", "user"),
                                      report, error);
}

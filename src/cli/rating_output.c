#include "cli/rating_output.h"

#include "cli/page_output.h"
#include "cli/shared.h"
#include "os/output.h"
#include "report/page.h"
#include "report/rating.h"

#include <errno.h>
#include <glib/gstdio.h>

const Option rating_output_options[] = {
    {"csv", OPTION_TEXT, "FILE", "also write a row for each position or game"},
    HTML_OPTION,
    CALIBRATION_OPTION,
    {"fail-under", OPTION_REAL, "PERCENT", "exit with 1 below this score", 0, 100},
    {0},
};

bool rating_check_calibration(const Arguments *arguments, const Suite *suite, GError **error) {
    const char *path = field_text(arguments->options, "calibration", NULL);
    g_autoptr(Calibration) calibration = path ? calibration_load(path, error) : NULL;
    return !path || (calibration && calibration_check_suite(calibration, suite, error));
}

bool rating_calibrate(const Arguments *arguments, Summary *summary, GError **error) {
    const char *path = field_text(arguments->options, "calibration", NULL);
    Calibration *calibration = path ? calibration_load(path, error) : NULL;
    return !path || (calibration && summary_calibrate(summary, calibration, error));
}

static bool rescore(const Arguments *arguments, Summary *summary, GError **error) {
    const json_t *options = arguments->options;
    if (!field_has(options, "file"))
        return (!field_has(options, "maxpoint") && !field_has(options, "skip-bad")) ||
               refuse(error, ERROR_INPUT,
                      "for a stored run, --maxpoint and --skip-bad need -f SUITE");
    Suite *suite = shared_suite(arguments, error);
    return suite && summary_rescore(summary, suite, error);
}

Summary *rating_load(const Arguments *arguments, const char *path, guint player, GError **error) {
    const json_t *options = arguments->options;
    bool transcripts = field_has(options, "transcript") || page_is_wanted(arguments);
    g_autoptr(Summary) summary = summary_load(path, player, transcripts, error);
    if (!summary || !rescore(arguments, summary, error) ||
        !rating_calibrate(arguments, summary, error))
        return NULL;
    return g_steal_pointer(&summary);
}

// The run file holds the result, so a folder that cannot be written is only a warning.
static void append_report(const char *path, const Summary *summary) {
    FILE *stream = g_fopen(path, "ab");
    if (stream) {
        rating_print_text(stream, summary);
        fputc('\n', stream);
    }
    if (!stream || fclose(stream) != 0)
        g_warning("cannot append the report to %s: %s", path, g_strerror(errno));
}

bool rating_output(const Arguments *arguments, const Summary *summary, const char *run_path,
                   const char *append_to, GError **error) {
    if (field_flag(arguments->options, "json")) {
        json_t *json = rating_to_json(summary);
        field_set_text(json, "run_file", run_path);
        shared_print_json(json);
    } else {
        rating_print_text(stdout, summary);
    }
    if (append_to)
        append_report(append_to, summary);
    const char *csv = field_text(arguments->options, "csv", NULL);
    g_autoptr(json_t) page = page_is_wanted(arguments) ? page_rating_json(summary) : NULL;
    return (!csv || output_write(csv, rating_write_csv, (void *)summary, error)) &&
           page_output(arguments, "rating", page, error);
}

Status rating_gate(const Arguments *arguments, const Summary *summary) {
    double least = field_real(arguments->options, "fail-under", -1);
    if (least >= 0 && !summary_is_complete(summary))
        return shared_incomplete("fail-under");
    if (least < 0 || tally_percent(&summary->all) >= least)
        return STATUS_DONE;
    fflush(stdout);
    g_message("The score, %.2f%%, is below --fail-under %g", tally_percent(&summary->all), least);
    return STATUS_GATE_FAILED;
}

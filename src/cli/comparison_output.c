#include "cli/comparison_output.h"

#include "cli/page_output.h"
#include "cli/rating_output.h"
#include "cli/shared.h"
#include "os/output.h"
#include "report/comparison.h"
#include "suite/epd_writer.h"

static Summary *load_side(const Arguments *arguments, const char *path, bool one_run, guint side,
                          GError **error) {
    g_autoptr(Summary) summary = rating_load(arguments, path, one_run ? side : 0, error);
    if (!summary)
        return NULL;
    bool has_two = g_str_equal(field_text(summary->header, "kind", ""), "compare");
    if (one_run && !has_two)
        return refuse_null(error, ERROR_INPUT, "%s has one player; name a second run after it",
                           path);
    if (!one_run && has_two)
        return refuse_null(error, ERROR_INPUT, "%s has both players of a comparison; name it alone",
                           path);
    // Other points could move the stop to where the run never got.
    if (field_has(arguments->options, "file") &&
        field_flag(json_object_get(summary->header, "plan"), "early_stop"))
        return refuse_null(error, ERROR_INPUT,
                           "%s ran with --early-stop, so its verdict holds for its own suite "
                           "only; leave out -f",
                           path);
    return g_steal_pointer(&summary);
}

static Comparison *load(const Arguments *arguments, const char *path, const char *second_path,
                        GError **error) {
    bool one_run = !second_path;
    g_autoptr(Summary) first = load_side(arguments, path, one_run, 0, error);
    Summary *second =
        first ? load_side(arguments, one_run ? path : second_path, one_run, 1, error) : NULL;
    return second ? comparison_new(g_steal_pointer(&first), second, one_run, error) : NULL;
}

static bool write_positions(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const GArray *changes = data;
    for (guint i = 0; i < changes->len; i++)
        epd_write_item(stream, &g_array_index(changes, Pair, i).first->item, NULL);
    return true;
}

static bool export_changes(const Arguments *arguments, const char *option,
                           const Comparison *comparison, int sign, GError **error) {
    const char *path = field_text(arguments->options, option, NULL);
    g_autoptr(GArray) changes = path ? comparison_changes(comparison, sign) : NULL;
    return !path || output_write(path, write_positions, changes, error);
}

static void print_report(const Arguments *arguments, json_t *report) {
    const json_t *warnings = json_object_get(report, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        g_warning("%s", json_string_value(json_array_get(warnings, i)));
    if (field_flag(arguments->options, "json"))
        shared_print_json(json_incref(report));
    else
        comparison_print_text(stdout, report);
    fflush(stdout);
}

static Status gate(const Arguments *arguments, const Comparison *comparison, bool is_complete) {
    if (!field_flag(arguments->options, "fail-on-regression"))
        return STATUS_DONE;
    if (!is_complete)
        return shared_incomplete("fail-on-regression");
    if (paired_verdict(&comparison->gains, comparison->test) != PAIRED_WORSE)
        return STATUS_DONE;
    g_message("The second player is worse, which fails --fail-on-regression");
    return STATUS_GATE_FAILED;
}

Status comparison_output(const Arguments *arguments, const char *path, const char *second_path,
                         const JobResult *just_run, GError **error) {
    // The -f of a run that has just ended chose its positions, and asks for no rescoring.
    g_autoptr(json_t) options = json_copy(arguments->options);
    for (const Option *option = suite_options; just_run && option->name; option++)
        json_object_del(options, option->name);
    bool is_cut_short = just_run && just_run->halted; // perhaps before its first pair
    g_autoptr(Comparison) comparison =
        load(&(Arguments){.options = options}, path, second_path, is_cut_short ? NULL : error);
    if (!comparison)
        return is_cut_short ? shared_no_answers(arguments, just_run) : STATUS_OF_ERROR;
    g_autoptr(json_t) report = comparison_to_json(comparison);
    field_set(report, "run_files",
              json_pack("[o,o*]", value_text(path), second_path ? value_text(second_path) : NULL));
    print_report(arguments, report);
    bool written = page_output(arguments, "comparison", report, error) &&
                   export_changes(arguments, "regressions", comparison, -1, error) &&
                   export_changes(arguments, "improvements", comparison, 1, error);
    guint faults = summary_faults(comparison->sides[0]) + summary_faults(comparison->sides[1]);
    Status status = just_run ? shared_job_status(just_run, faults > 0) : STATUS_DONE;
    if (!written)
        return STATUS_OF_ERROR;
    return status == STATUS_DONE ? gate(arguments, comparison, field_flag(report, "complete"))
                                 : status;
}

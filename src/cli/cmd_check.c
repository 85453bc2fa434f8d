// `check`: lists what is wrong or odd in suite files.
#include "cli/shared.h"
#include "report/check_report.h"
#include "suite/audit.h"

static const Option check_options[] = {
    {"file", OPTION_LIST, "FILE", "a suite, as an option instead of an operand", .letter = 'f'},
    {"themes", OPTION_FLAG, NULL, "test each best move against its STS theme's rule"},
    {NULL},
};

static Status check_one(const Arguments *arguments, const char *source, GError **error) {
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Suite) suite = suite_inspect(source, findings, error);
    if (!suite)
        return STATUS_OF_ERROR;
    suite_audit(suite, findings);
    g_autoptr(json_t) report =
        check_report_json(suite, source, findings, field_flag(arguments->options, "themes"));
    if (field_flag(arguments->options, "json"))
        shared_print_json(g_steal_pointer(&report));
    else
        check_report_write(stdout, report);
    return findings->errors.count ? STATUS_BAD_INPUT : STATUS_DONE;
}

static Status run(const Arguments *arguments, GError **error) {
    g_auto(GStrv) files = shared_list(arguments, "file");
    guint operands = g_strv_length(arguments->operands), count = operands + g_strv_length(files);
    if (count == 0 || (count > 1 && field_flag(arguments->options, "json"))) {
        error_set(error, ERROR_INPUT, "%s",
                  count ? "--json reports on one suite: check each on its own"
                        : "name the suite to check: sts_rating check SUITE");
        return STATUS_OF_ERROR;
    }
    Status worst = STATUS_DONE;
    for (guint i = 0; i < count; i++) {
        const char *source = i < operands ? arguments->operands[i] : files[i - operands];
        Status status = check_one(arguments, source, error);
        if (status == STATUS_OF_ERROR)
            return status;
        worst = MAX(worst, status);
    }
    return worst;
}

const Command check_command = {
    .name = "check",
    .summary = "List a suite's errors and oddities by line",
    .usage = "SUITE... [OPTIONS]",
    .examples = "sts_rating check my.epd\n"
                "sts_rating check sts-v3 --themes\n",
    .tables = {check_options, json_options},
    .takes_operands = true,
    .run = run,
};

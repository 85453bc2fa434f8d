// sts_rating check: what is wrong or odd in suite files.
#include "render/author/check.h"
#include "author/check.h"
#include "cli/inputs.h"
#include "cli/show.h"

typedef struct {
    Arguments shared;
    bool themes;
} CheckArguments;

static const Option check_options[] = {
    {"file", SHARED_FIELD(suites), "FILE", "a suite, as an option instead of an operand",
     .letter = 'f', .file = FILE_READ},
    {"themes", OPTION_FIELD(CheckArguments, themes), NULL,
     "test each best move against its STS theme's rule"},
    {"output", SHARED_FIELD(output), "FILE", "write the suite with its misfiled positions moved",
     .letter = 'o', .needs = "themes", .file = FILE_NEW},
    {0},
};

static Check *check_suite(const CheckArguments *own, const char *source, GError **error) {
    const char *output = own->shared.output;
    g_autoptr(Check) check = check_new(source,
                                       output        ? CHECK_TO_REFILE
                                       : own->themes ? CHECK_THEMES
                                                     : CHECK_LINES,
                                       error);
    if (!check || !output)
        return g_steal_pointer(&check);
    if (check->findings->errors.count > 0) {
        g_warning("%s is not written: mend the errors first", output);
        return g_steal_pointer(&check);
    }
    refile_choose(check);
    return output_create(output, refile_write, check, error) ? g_steal_pointer(&check) : NULL;
}

static Status run(Arguments *arguments, GError **error) {
    guint operands = g_strv_length(arguments->operands),
          count = operands + option_list_length(arguments->suites);
    if (count == 0)
        return refuse_usage(error, "name the suite to check: sts_rating check SUITE");
    if (count > 1 && arguments->json)
        return refuse_usage(error, "--json reports on one suite: check each on its own");
    if (count > 1 && arguments->output)
        return refuse_usage(error, "-o writes one suite: check each on its own");
    Status status = STATUS_DONE;
    for (guint i = 0; i < count; i++) {
        const char *source =
            i < operands ? arguments->operands[i] : arguments->suites[i - operands];
        g_autoptr(Check) check = check_suite((CheckArguments *)arguments, source, error);
        if (!check)
            return STATUS_OF_ERROR;
        if (arguments->json)
            show_json(check_to_json(check));
        else
            check_print_text(stdout, check);
        if (check->findings->errors.count)
            status = STATUS_BAD_INPUT;
    }
    return status;
}

const Command check_command = {
    .name = "check",
    .summary = "List a suite's errors and oddities by line",
    .usage = "SUITE... [OPTIONS]",
    .examples = "sts_rating check my.epd\n"
                "sts_rating check sts-v3 --themes\n"
                "sts_rating check sts-v5 --themes -o refiled.epd\n",
    .options = {check_options, json_options},
    .size = sizeof(CheckArguments),
    .operands = &input_files,
    .run = run,
};

#include "cli/shared.h"
#include "store/merge.h"

#include <stdio.h>

static const Option merge_options[] = {
    {"output", OPTION_TEXT, "FILE", "the run file to write", .letter = 'o'},
    {"partial", OPTION_FLAG, NULL, "accept missing shards; --resume can do the rest"},
    {0},
};

static Status run(const Arguments *arguments, GError **error) {
    const char *output = field_text(arguments->options, "output", NULL);
    if (!output || !arguments->operands[0]) {
        error_set(error, ERROR_INPUT, "name the shards and the output: merge RUN... -o FILE");
        return STATUS_OF_ERROR;
    }
    guint records, files = g_strv_length(arguments->operands);
    if (!merge_runs((const char *const *)arguments->operands, output,
                    field_flag(arguments->options, "partial"), &records, error))
        return STATUS_OF_ERROR;
    if (field_flag(arguments->options, "json"))
        shared_print_json(json_pack("{si,si,so}", "files", files, "records", records, "run_file",
                                    value_text(output)));
    else
        printf("Merged %u records from %u files into %s\n", records, files, output);
    return STATUS_DONE;
}

const Command merge_command = {
    .name = "merge",
    .summary = "Join the shards of a run",
    .usage = "RUN... -o FILE",
    .examples = "sts_rating merge shard-*.jsonl -o whole.jsonl\n",
    .tables = {merge_options, json_options},
    .takes_operands = true,
    .run = run,
};

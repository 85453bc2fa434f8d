// sts_rating merge: the shards of a run as one file.
#include "job/merge.h"
#include "cli/inputs.h"
#include "cli/show.h"

typedef struct {
    Arguments shared;
    bool partial;
} MergeArguments;

static const Option merge_options[] = {
    {"output", SHARED_FIELD(output), "FILE", "the run file to write", .letter = 'o',
     .file = FILE_NEW},
    {"partial", OPTION_FIELD(MergeArguments, partial), NULL,
     "accept missing shards; --resume can do the rest"},
    {0},
};

static Status run(Arguments *arguments, GError **error) {
    const char *output = arguments->output;
    if (!output || !arguments->operands[0])
        return refuse_usage(error, "name the shards and the output: merge RUN... -o FILE");
    Merged merged;
    guint files = g_strv_length(arguments->operands);
    if (!merge_runs((const char *const *)arguments->operands, output,
                    ((MergeArguments *)arguments)->partial, &merged, error))
        return STATUS_OF_ERROR;
    if (merged.conflicts)
        g_warning("Left out: %u records that differ from the earlier answer to their task. The "
                  "files that were merged still have them",
                  merged.conflicts);
    if (arguments->json)
        show_json(json_pack("{si,si,si,so}", "files", files, "records", merged.records, "conflicts",
                            merged.conflicts, "run_file", value_text(output)));
    else
        printf("Merged %u records from %u files into %s\n", merged.records, files, output);
    return STATUS_DONE;
}

const Command merge_command = {
    .name = "merge",
    .summary = "Join the shards of a run",
    .usage = "RUN... -o FILE",
    .examples = "sts_rating merge shard-*.jsonl -o whole.jsonl\n",
    .options = {merge_options, json_options},
    .size = sizeof(MergeArguments),
    .operands = &input_files,
    .run = run,
};

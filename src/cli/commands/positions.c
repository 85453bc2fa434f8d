// sts_rating positions: a suite's positions, with the prompts that a model gets for them.
#include "render/rating/positions.h"
#include "cli/inputs.h"

typedef struct {
    Arguments shared;
    LlmSettings llm;
} PositionsArguments;

static const Option positions_options[] = {
    {"position-as", OPTION_FIELD(PositionsArguments, llm.position_as), "fen|moves|both",
     "how the prompts give a position [fen]", .serves = "json", .heading = OUTPUT_HEADING},
    {"prompt", OPTION_FIELD(PositionsArguments, llm.prompt), "FILE", "template for the prompts",
     .serves = "json", .file = FILE_READ},
    {0},
};

static Status run(Arguments *arguments, GError **error) {
    g_autoptr(Suite) suite = inputs_suite(arguments, error);
    g_autoptr(GArray) listing =
        suite ? prompted_positions_new(suite, &((PositionsArguments *)arguments)->llm, error)
              : NULL;
    if (listing && arguments->json)
        listing_print_json(stdout, suite, listing);
    else if (listing)
        listing_print_text(stdout, listing);
    return status_if(listing);
}

const Command positions_command = {
    .name = "positions",
    .summary = "List a suite's positions; with --json, their prompts too",
    .usage = "[-f SUITE] [OPTIONS]",
    .examples = "sts_rating positions --limit 15\n"
                "sts_rating positions -f sts-v5 --json\n",
    .common = "file limit json",
    .notes = "Without -f, the suite is all-moves.\n",
    .options = {suite_options, selection_options, seed_options, json_options, positions_options},
    .size = sizeof(PositionsArguments),
    .run = run,
};

// sts_rating generate: new positions with value tables, for training.
#include "author/generate.h"
#include "cli/inputs.h"
#include "cli/players.h"
#include "cli/status.h"
#include "os/output.h"
#include "render/rating/positions.h"

typedef struct {
    Arguments shared;
    guint count;
    LlmSettings llm;
} GenerateArguments;

#define FIELD(field) OPTION_FIELD(GenerateArguments, field)

static const Option generate_options[] = {
    {"count", FIELD(count), "N", "the positions to make", 1, 1e9, "1000",
     .heading = POSITIONS_HEADING},
    FROM_GAMES_OPTION,
    OUTPUT_OPTION("the JSON Lines file to write"),
    {"position-as", FIELD(llm.position_as), "fen|moves|both",
     "how the prompts give a position [fen]", .heading = OUTPUT_HEADING},
    {"prompt", FIELD(llm.prompt), "FILE", "template for the prompts", .file = FILE_READ},
    WORK_FOLDER_OPTIONS,
    {0},
};

static void complete(Arguments *arguments) {
    inputs_default_analyst(arguments);
    inputs_default_work_folder(arguments);
}

typedef struct {
    Generator *generator;
    const LlmSettings *llm;
} Rows;

static bool write_rows(FILE *stream, const void *data, GError **error) {
    const Rows *rows = data;
    // A bad template shows with this first batch, before any search.
    for (Suite *next = suite_new(); next; next = generator_next(rows->generator, error)) {
        g_autoptr(Suite) batch = next;
        g_autoptr(GArray) listing = prompted_positions_new(batch, rows->llm, error);
        if (!listing)
            return false;
        listing_print_lines(stream, listing);
    }
    return !*error;
}

static Status run(Arguments *arguments, GError **error) {
    const GenerateArguments *own = (GenerateArguments *)arguments;
    if (!arguments->output)
        return refuse_usage(error, "name the file to write with -o");
    g_autoptr(GPtrArray) players = players_named(arguments, 1, 1, error);
    GenerateSettings settings = {players, arguments->games, own->count, arguments->seed,
                                 arguments->job};
    g_autoptr(Generator) generator = players ? generator_new(&settings, error) : NULL;
    if (!generator)
        return STATUS_OF_ERROR;
    if (output_write(arguments->output, write_rows, &(Rows){generator, &own->llm}, error))
        return STATUS_DONE;
    if (!generator->stopped)
        return STATUS_OF_ERROR;
    g_clear_error(error);
    return status_of_step(arguments, generator->stopped);
}

const Command generate_command = {
    .name = "generate",
    .summary = "Make training positions with value tables, apart from the built-in suites",
    .usage = "-e ENGINE -o FILE [OPTIONS]",
    .examples = "sts_rating generate -e stockfish --count 10000 -o train.jsonl\n"
                "sts_rating generate -e stockfish --from-games games.pgn -o train.jsonl\n",
    .common = "engine output count from-games resume",
    .notes = "Without --from-games, the engine plays its own. The default is --depth 9 -h 4.\n",
    .options = {generate_options, seed_options},
    .size = sizeof(GenerateArguments),
    .player_use = TAKES_ENGINE,
    .complete = complete,
    .run = run,
};

// sts_rating review: what each player's moves lost, in games that are played already.
#include "rating/review/review.h"
#include "cli/inputs.h"
#include "cli/players.h"
#include "cli/show.h"
#include "cli/status.h"
#include "match/read/games.h"

static const Option review_options[] = {HTML_OPTION, BLUNDERS_OPTION, {0}};

typedef struct {
    GPtrArray *games; // ReviewedGame
    guint read;
    guint file, earlier, number; // games are numbered through the files, unreadable ones too
} Gathering;

static bool add_game(const GameRow *row, void *data, G_GNUC_UNUSED GError **error) {
    Gathering *gathering = data;
    gathering->read++;
    if (row->file != gathering->file)
        gathering->earlier = gathering->number;
    gathering->file = row->file;
    gathering->number = gathering->earlier + row->number + 1;
    if (row->evidence != GAME_REPEAT && row->evidence != GAME_COPY)
        g_ptr_array_add(gathering->games,
                        reviewed_game_new(row->played, row->names, gathering->number));
    return true;
}

static JobResult *value_games(const Arguments *arguments, GError **error) {
    g_autoptr(GPtrArray) games = g_ptr_array_new_with_free_func(reviewed_game_format.free);
    Gathering gathering = {games};
    g_autoptr(GPtrArray) players = players_named(arguments, 1, 1, error);
    if (!players ||
        !games_read_all((const char *const *)arguments->operands, add_game, &gathering, error))
        return NULL;
    if (games->len < gathering.read)
        g_message("Left out, because they repeat an earlier one: %u of the games",
                  gathering.read - games->len);
    return review_run(games, players, &arguments->job, error);
}

static Status run(Arguments *arguments, GError **error) {
    if (!arguments->operands[0])
        return refuse_usage(error, "name the games: sts_rating review GAMES.pgn -e stockfish");
    g_autoptr(JobResult) job = value_games(arguments, error);
    return job && show_review(arguments, job->path, error) ? status_of_job(job, false)
                                                           : STATUS_OF_ERROR;
}

const Command review_command = {
    .name = "review",
    .summary = "Value the moves of games, and report each player's loss and blunders",
    .usage = "GAMES... -e ENGINE [OPTIONS]",
    .examples = "sts_rating review games.pgn -e stockfish\n"
                "sts_rating review match.jsonl -e stockfish --html review.html --blunders b.epd\n",
    .common = "engine depth html blunders resume",
    .notes = "GAMES are PGN files or run files of matches. The default is --depth 9 -h 4.\n",
    .options = {review_options, job_options, json_options},
    .player_use = TAKES_ENGINE,
    .operands = &input_files,
    .complete = inputs_default_analyst,
    .run = run,
};

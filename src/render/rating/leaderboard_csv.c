// A leaderboard for a spreadsheet: a row for each run.
#include "render/rating/leaderboard.h"

#include "base/csv/writer.h"
#include "render/rating/rating.h"

#include <math.h>

// A column's title, and the way to its value in a run's JSON where that is not just its title. A
// dot stands for the title.
static const char *const columns[] = {"suite suite name",
                                      "rank",
                                      "player player name",
                                      "build",
                                      "percent",
                                      "percent_low",
                                      "percent_high",
                                      "elo rating elo",
                                      "elo_low rating low",
                                      "elo_high rating high",
                                      "elo_extrapolated rating extrapolated",
                                      "positions",
                                      "complete",
                                      "first_try_percent llm .",
                                      "first_try_legal_percent llm .",
                                      "illegal_percent llm .",
                                      "input_tokens llm .",
                                      "cached_tokens llm .",
                                      "output_tokens llm .",
                                      "reasoning_tokens llm .",
                                      "cost llm .",
                                      "cost_per_1000 llm .",
                                      "conditions",
                                      "run_file",
                                      "puzzle_rating puzzle_rating rating",
                                      "ccrl rating ccrl elo",
                                      "after_retries after_retries percent",
                                      "loss loss mean",
                                      "loss_low loss low",
                                      "loss_high loss high",
                                      "blunders blunders mean",
                                      "ladder_games ladder games",
                                      "ladder_elo ladder elo",
                                      "ladder_low ladder low",
                                      "ladder_high ladder high",
                                      "landmark_below landmarks below name",
                                      "landmark_above landmarks above name",
                                      "version setup .",
                                      "effort setup .",
                                      "prompt setup .",
                                      "date setup .",
                                      "seed setup .",
                                      "digest suite ."};

static json_t *row_of(guint board, const Ranking *ranking, const RankedRun *run) {
    g_autoptr(json_t) entry = ranked_run_to_json(run);
    field_set(entry, "suite", rating_suite_json(ranking->suite));
    json_t *row = json_pack("{si}", "board", board + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        g_auto(GStrv) words = g_strsplit(columns[i], " ", -1);
        json_t *value = entry;
        for (char **key = words[1] ? words + 1 : words; *key; key++)
            value = json_object_get(value, **key == '.' ? words[0] : *key);
        field_set(row, words[0], value ? json_incref(value) : json_null());
    }
    const GPtrArray *commands = run->setup.commands;
    field_set_text(row, "command", commands->len ? commands->pdata[0] : NULL);
    return row;
}

bool leaderboard_write_csv(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const GPtrArray *rankings = data;
    for (guint board = 0; board < rankings->len; board++) {
        const Ranking *ranking = rankings->pdata[board];
        for (guint i = 0; i < ranking->runs->len; i++) {
            g_autoptr(json_t) row = row_of(board, ranking, ranking_run(ranking, i));
            csv_write_object(stream, row, board == 0 && i == 0);
        }
    }
    return true;
}

// A leaderboard for a spreadsheet: a row for each run.
#include "render/rating/leaderboard.h"

#include "base/csv/writer.h"

#include <math.h>

static void add_estimate(json_t *row, const Estimate *estimate) {
    field_set(row, "elo", value_rounded(estimate->known ? estimate->elo : NAN));
    field_set(row, "elo_low", value_rounded(estimate->known ? estimate->low : NAN));
    field_set(row, "elo_high", value_rounded(estimate->known ? estimate->high : NAN));
    field_set_flag(row, "elo_extrapolated", estimate->extrapolated);
}

static json_t *effort_cells(const Summary *summary) {
    const RunEffort *effort = &summary->effort;
    json_t *cells = json_object();
    field_set_real(cells, "first_try_percent", summary->score.percent);
    field_set_real(cells, "first_try_legal_percent", effort->first_try_legal_percent);
    field_set_real(cells, "illegal_percent", effort->illegal_percent);
    field_set_int(cells, "input_tokens", effort->total.input_tokens);
    field_set_int(cells, "cached_tokens", effort->total.cached_tokens);
    field_set_int(cells, "output_tokens", effort->total.output_tokens);
    field_set_int(cells, "reasoning_tokens", effort->total.reasoning_tokens);
    field_set_real(cells, "cost", effort->cost);
    field_set_real(cells, "cost_per_1000", effort->cost_per_1000);
    return cells;
}

// Other players than models get the same columns, empty.
static void add_effort(json_t *row, const RankedRun *run) {
    g_autoptr(json_t) cells = effort_cells(run->summary);
    const char *key;
    json_t *value;
    json_object_foreach(cells, key, value) {
        field_set(row, key, ranked_run_is_model(run) ? json_incref(value) : json_null());
    }
}

static json_t *row_of(guint board, const Ranking *ranking, const RankedRun *run) {
    const Summary *summary = run->summary;
    json_t *row = json_object();
    field_set_int(row, "board", board + 1);
    field_set_text(row, "suite", ranking->suite->name);
    field_set_int(row, "rank", run->rank);
    field_set_text(row, "player", summary->run->player.name);
    field_set_text(row, "build", summary->build);
    field_set_real(row, "percent", summary->score.percent);
    field_set_real(row, "percent_low", summary->score.interval.low);
    field_set_real(row, "percent_high", summary->score.interval.high);
    add_estimate(row, &summary->estimates.all);
    field_set_int(row, "positions", summary->score.positions);
    field_set_flag(row, "complete", summary->is_complete);
    add_effort(row, run);
    field_set_text(row, "conditions", summary->conditions);
    field_set_text(row, "run_file", summary->run->path);
    const PuzzleRating *puzzles = &summary->puzzle_rating;
    field_set(row, "puzzle_rating", value_rounded(puzzles->puzzles ? puzzles->rating : NAN));
    const Estimate *ccrl = &summary->ccrl.estimate;
    field_set(row, "ccrl", value_rounded(ccrl->known ? ccrl->elo : NAN));
    field_set_real(row, "after_retries",
                   ranked_run_is_model(run) ? effort_percent_after_retries(&summary->effort) : NAN);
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

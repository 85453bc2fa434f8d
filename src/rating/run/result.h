// One player's answer to one position and what it earned: a record of `rate` and `compare`.
#pragma once

#include "chess/answer.h"
#include "job/record.h"
#include "player/thought.h"
#include "rating/run/mate.h"

#include <math.h>

enum { MAX_ASKED_AGAIN = 10 };

// An engine's answer to a position that it was asked again: see repeat.h.
typedef struct {
    Position position;
    Move move;
    int score;
    Outcome outcome;
} SecondAnswer;

typedef struct {
    Record record;
    guint place, epoch; // the position's among those of the run; both from 0
    SuiteItem item;
    Answer *answer;
    int points;
    int classic_points;    // out of 10 on the v3 table, or -1
    char *played;          // a puzzle's own moves, as coordinates; else NULL
    char *pv;              // the line of an engine's score, as variation_coordinates gives it
    SearchPoint solved_at; // since when an engine has held a best answer; else all zeros
    GArray *again;         // SecondAnswer, or NULL
    GArray *probes;        // int, in one result of a run: see probes_ask
    char *illegal_in_pv;   // the move that follows `pv`, if it is illegal
    Move retried;          // see result_count_first_try
    int speed;             // the machine's, where --ccrl took a sample after the answer; else 0
} Result;

void result_free(Result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_free)

// Sets `place` and `epoch` from the task, which goes through the players first and then the epochs.
void result_locate(Result *result, guint players, guint epochs);

// A score is of first tries. So a model's move after a failed try goes from the answer to
// `retried`, which leaves the result of a model that had one try. Its record is written before
// this.
void result_count_first_try(Result *result);
// What it earns with that move.
int result_points_after_retries(const Result *result);

// A move that mates needs no score. Nor does one that is proven to, from a player that shows no
// search.
MateVerdict result_mate(const Result *result);
// What its answer earns, or a puzzle's whole line.
int result_points(const Result *result);

// `suite` has the themes that the records refer to. Decoding checks the points against the table.
RecordFormat result_format(const Suite *suite);

// What the first move `move`, which may be MOVE_NONE, earns.
static inline int item_points(const SuiteItem *item, Move move) {
    return move ? point_table_points(&item->table, move) : 0;
}

static inline bool result_is_best(const Result *result) {
    return result->answer->move && result->points >= suite_item_top(&result->item);
}

// On a value table, in its points. An answer without a move loses all of the best move's.
static inline int result_lost(const Result *result) {
    return suite_item_top(&result->item) - result->points;
}

// NaN without a value table.
static inline double result_loss_percent(const Result *result) {
    return result->item.has_values ? 100.0 * result_lost(result) / VALUE_MAX : NAN;
}

static inline bool result_is_blunder(const Result *result) {
    return result->item.has_values && result_lost(result) >= VALUE_BLUNDER;
}

static inline const Result *result_at(const GPtrArray *results, guint index) {
    return results->pdata[index];
}

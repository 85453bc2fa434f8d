// What every kind of player is limited by and answers with. Players fill answers, run files store
// them and reports read them.
#pragma once

#include "base/error.h"
#include "chess/position.h"

// Zero means not set. Several limits together end the search at whichever comes first.
typedef struct {
    gint64 movetime_ms;
    gint64 nodes;
    int depth;
    gint64 clock_ms[2]; // time left, by colour
    gint64 increment_ms[2];
    gint64 margin_ms; // by which a move may overstep the clock
    int moves_to_go;
    int multipv; // lines wanted; 0 asks for the move alone
} Limit;

static inline bool limit_is_timed(const Limit *limit) {
    return limit->movetime_ms || limit->clock_ms[WHITE] || limit->clock_ms[BLACK];
}

static inline bool limit_is_set(const Limit *limit) {
    return limit->nodes || limit->depth || limit_is_timed(limit);
}

// What the player did. Failures of the surroundings are GErrors, never outcomes.
typedef enum {
    OUTCOME_MOVE,
    OUTCOME_ILLEGAL,
    OUTCOME_NO_ANSWER,
    OUTCOME_TIMEOUT,
    OUTCOME_CRASH,
    OUTCOME_COUNT,
} Outcome;

// Scores are centipawns for the side to move; mate in n moves is ±(SCORE_MATE − n).
enum { SCORE_MATE = 32000, SCORE_MATE_BOUND = 31000, LINE_MAX_PLIES = 16 };

typedef struct {
    int score;
    int depth;
    int length; // at least 1
    Move pv[LINE_MAX_PLIES];
    int trailed; // of a best line: the most that its move was behind in the two iterations before
} Line;

// What a language model's answer took.
typedef struct {
    gint64 attempts;      // replies judged; 0 for other players
    gint64 illegal_tries; // those that held no legal move, but for the next two kinds
    gint64 cut_off;       // those that a token limit or the context ended before any move
    gint64 filtered;      // those that a refusal or a content filter did
    bool forced;          // the answer was demanded when the budget ran out
    bool is_estimated;    // a server gave no counts, so some tokens are reckoned from lengths
    gint64 input_tokens;  // the next two included
    gint64 cached_tokens, cache_write_tokens;
    gint64 output_tokens; // reasoning included
    gint64 reasoning_tokens;
    const char *version; // the model that the last reply named; interned, or NULL
} Effort;

void effort_add(Effort *total, const Effort *more);

// One part of what a language model was told or said.
typedef struct {
    char *role, *text;
} Message;

// An empty array of Message.
GPtrArray *transcript_new(void);
void transcript_add(GPtrArray *transcript, const char *role, const char *text);

typedef struct {
    Outcome outcome;
    Move move;     // legal when the outcome is OUTCOME_MOVE, else MOVE_NONE
    bool resigned; // with OUTCOME_NO_ANSWER
    char *detail;  // owned, or NULL: the illegal text, how the engine died
    gint64 time_us;
    bool by_clock; // the engine does not know a time for each move, and was given a clock instead
    gint64 nodes;  // as reported, or 0
    int depth;     // as reported, or 0
    bool has_score;
    int score;
    GArray *lines; // owned, or NULL: Line, best first, when Limit.multipv asked for them
    Effort effort;
    GPtrArray *transcript; // owned, or NULL: Message
} Answer;

Answer *answer_new(Outcome outcome, Move move);
void answer_free(Answer *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Answer, answer_free)

static inline guint answer_line_count(const Answer *answer) {
    return answer->lines ? answer->lines->len : 0;
}

static inline const Line *answer_line(const Answer *answer, guint index) {
    return &g_array_index(answer->lines, Line, index);
}

// The name in run files and reports: "move", "illegal", "no_answer", "timeout" or "crash".
const char *outcome_name(Outcome outcome);
// OUTCOME_COUNT for an unknown name.
Outcome outcome_from_name(const char *name);

static inline bool score_is_mate(int score) {
    return ABS(score) >= SCORE_MATE_BOUND;
}

// The n of a score that says mate in n moves; negative for the side that gets mated.
static inline int score_mate_moves(int score) {
    return (score > 0 ? SCORE_MATE : -SCORE_MATE) - score;
}

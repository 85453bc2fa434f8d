#include "rating/review/review.h"

#include "base/seed.h"
#include "base/sha256.h"
#include "chess/fen.h"
#include "chess/moves.h"
#include "suite/points.h"

// What a search says of a position. It fits in a pointer.
typedef union {
    struct {
        Move best; // MOVE_NONE once the game is over
        gint16 value;
    };
    void *packed;
} Valuation;

typedef struct {
    const GPtrArray *games;
    Limit limit;
    GMutex lock;
    GHashTable *valuations; // by a hash of the position
} Reviewing;

static bool search(Reviewing *reviewing, Worker *worker, const Game *game, Valuation *valuation,
                   GError **error) {
    Request request = {.game = game, .limit = reviewing->limit, .new_game = true};
    g_autoptr(Answer) answer = worker_play(worker, 0, &request, error);
    if (!answer)
        return false;
    valuation->best = answer->move;
    valuation->value = (gint16)points_value_of(answer->score);
    return (answer->move && answer->has_score) ||
           refuse(error, ERROR_TRANSIENT, "the engine gave no %s for %s",
                  answer->move ? "score" : "move", fen_format_short(game_position(game)).text);
}

// Each search starts afresh and knows no history, so it does not matter which game comes first.
static bool judge(Reviewing *reviewing, Worker *worker, Position position, Valuation *valuation,
                  GError **error) {
    position = position_without_clocks(position);
    FenText fen = fen_format_short(&position);
    void *key = GSIZE_TO_POINTER(seed_derive_text(0, fen.text));
    g_mutex_lock(&reviewing->lock);
    valuation->packed = g_hash_table_lookup(reviewing->valuations, key);
    g_mutex_unlock(&reviewing->lock);
    if (valuation->best)
        return true;
    g_autoptr(Game) game = game_new(&position);
    Ending ending = game_ending(game);
    valuation->value = ending == ENDING_CHECKMATE ? 0 : VALUE_MAX / 2;
    if (ending == ENDING_CHECKMATE || ending == ENDING_STALEMATE)
        return true;
    if (!search(reviewing, worker, game, valuation, error))
        return false;
    if (ending)
        valuation->value = VALUE_MAX / 2;
    g_mutex_lock(&reviewing->lock);
    g_hash_table_insert(reviewing->valuations, key, valuation->packed);
    g_mutex_unlock(&reviewing->lock);
    return true;
}

static bool value_move(Reviewing *reviewing, Worker *worker, const Position *position,
                       ReviewedMove *move, GError **error) {
    Valuation before, after_best, after;
    if (!judge(reviewing, worker, *position, &before, error))
        return false;
    move->best = before.best;
    move->best_value = before.value;
    if (!move->played)
        return true;
    // Both are judged from one ply on. Otherwise a move would take the blame for whatever the first
    // search was too short to see.
    if (!judge(reviewing, worker, position_after(position, move->played), &after, error) ||
        !judge(reviewing, worker, position_after(position, before.best), &after_best, error))
        return false;
    move->reply = after.best;
    move->value = (gint16)(VALUE_MAX - after.value);
    move->best_value = (gint16)(VALUE_MAX - MIN(after.value, after_best.value));
    if (move->value == move->best_value)
        move->best = move->played;
    return true;
}

static bool repeats_after(Game *game, Move move) {
    game_push(game, move);
    bool repeats = game_ending(game) == ENDING_REPETITION;
    game_pop(game);
    return repeats;
}

// The reply to `move` that draws by repetition; or MOVE_NONE.
static Move drawing_reply(Game *game, Move move) {
    enum { LEAST_PLIES = 7 }; // without a capture or a pawn move, before a third occurrence
    game_push(game, move);
    MoveList replies = {0};
    if (game_position(game)->halfmove_clock >= LEAST_PLIES)
        moves_generate(game_position(game), &replies);
    while (replies.count > 0 && !repeats_after(game, replies.moves[replies.count - 1]))
        replies.count--;
    game_pop(game);
    return replies.count ? replies.moves[replies.count - 1] : MOVE_NONE;
}

// A move that repeats, or lets the opponent repeat, is judged again with the game's history.
static bool heed_repetition(Reviewing *reviewing, Worker *worker, Game *game, ReviewedMove *move,
                            GError **error) {
    bool draws = repeats_after(game, move->played);
    Move reply =
        draws || move->value <= VALUE_MAX / 2 ? MOVE_NONE : drawing_reply(game, move->played);
    if (!draws && !reply)
        return true;
    Valuation before;
    if (!search(reviewing, worker, game, &before, error))
        return false;
    bool has_better = before.best != move->played && before.value > VALUE_MAX / 2;
    *move = (ReviewedMove){
        move->played, true,          has_better ? before.best : move->played,
        reply,        VALUE_MAX / 2, (gint16)(has_better ? before.value : VALUE_MAX / 2)};
    return true;
}

static void *perform(Worker *worker, guint task, void *data, GError **error) {
    Reviewing *reviewing = data;
    g_autoptr(ReviewedGame) game = g_memdup2(reviewing->games->pdata[task], sizeof *game);
    game->moves = g_array_copy(game->moves);
    g_autoptr(Game) so_far = game_new(&game->start);
    for (guint ply = 0; ply < game->moves->len; ply++) {
        ReviewedMove *move = reviewed_move(game, ply);
        if (move->counts &&
            (!value_move(reviewing, worker, game_position(so_far), move, error) ||
             (move->played && !heed_repetition(reviewing, worker, so_far, move, error))))
            return NULL;
        if (move->played)
            game_push(so_far, move->played);
    }
    return g_steal_pointer(&game);
}

static bool take(void *game, G_GNUC_UNUSED void *data, G_GNUC_UNUSED GError **error) {
    reviewed_game_free(game);
    return true;
}

// The games' digest, and how many moves of each player count.
static json_t *plan_of(const GPtrArray *games) {
    g_autoptr(Sha256) digest = sha256_new();
    json_t *counts = json_object();
    for (guint i = 0; i < games->len; i++) {
        const ReviewedGame *game = games->pdata[i];
        g_autoptr(json_t) json = reviewed_game_format.encode(game);
        g_autofree char *text = json_dumps(json, JSON_COMPACT);
        sha256_add_text(digest, text);
        for (guint ply = 0; ply < game->moves->len; ply++) {
            const char *name = reviewed_mover(game, ply);
            if (reviewed_move(game, ply)->counts)
                field_set_int(counts, name, field_int(counts, name, 0) + 1);
        }
    }
    g_autofree char *hash = sha256_finish(digest);
    return json_pack("{ss,so}", "games", hash, "moves", counts);
}

JobResult *review_run(GPtrArray *games, GPtrArray *players, const JobOptions *options,
                      GError **error) {
    const PlayerSpec *analyst = player_spec_at(players, 0);
    g_autoptr(json_t) plan = plan_of(games);
    if (!json_object_size(json_object_get(plan, "moves")))
        return refuse_null(error, ERROR_INPUT, "the games have no move to value beyond their book");
    if (!player_spec_check_analysis(analyst, 1, error))
        return NULL;
    g_autoptr(GHashTable) valuations = g_hash_table_new(NULL, NULL);
    Reviewing reviewing = {games, analyst->limit, .valuations = valuations};
    g_mutex_init(&reviewing.lock);
    Job job = {.kind = "review",
               .unit = "games",
               .tasks = games->len,
               .players = players,
               .plan = plan,
               .format = reviewed_game_format,
               .data = &reviewing,
               .perform = perform,
               .take = take};
    JobResult *result = job_run(&job, options, error);
    g_mutex_clear(&reviewing.lock);
    return result;
}

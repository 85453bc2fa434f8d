#include "rating/review/review.h"

#include "base/seed.h"
#include "chess/fen.h"
#include "suite/points.h"

// What a search says of a position. It fits in a pointer.
typedef union {
    struct {
        Move best; // MOVE_NONE once the game is over
        gint16 value;
    };
    void *packed;
} Verdict;

typedef struct {
    const GPtrArray *games;
    Limit limit;
    GMutex lock;
    GHashTable *verdicts; // by a hash of the position
} Reviewing;

// Each search starts afresh and knows no history, so it does not matter which game comes first.
static bool judge(Reviewing *reviewing, Worker *worker, Position position, Verdict *verdict,
                  GError **error) {
    position = position_without_clocks(position);
    FenText fen = fen_format_short(&position);
    void *key = GSIZE_TO_POINTER(seed_derive_text(0, fen.text));
    g_mutex_lock(&reviewing->lock);
    verdict->packed = g_hash_table_lookup(reviewing->verdicts, key);
    g_mutex_unlock(&reviewing->lock);
    if (verdict->best)
        return true;
    g_autoptr(Game) game = game_new(&position);
    Ending ending = game_ending(game);
    verdict->value = ending == ENDING_CHECKMATE ? 0 : VALUE_MAX / 2;
    if (ending == ENDING_CHECKMATE || ending == ENDING_STALEMATE)
        return true;
    Request request = {.game = game, .limit = reviewing->limit, .new_game = true};
    g_autoptr(Answer) answer = worker_play(worker, 0, &request, error);
    if (!answer)
        return false;
    if (!answer->move || !answer->has_score)
        return refuse(error, ERROR_TRANSIENT, "the engine gave no %s for %s",
                      answer->move ? "score" : "move", fen.text);
    verdict->best = answer->move;
    if (!ending)
        verdict->value = (gint16)points_value_of(answer->score);
    g_mutex_lock(&reviewing->lock);
    g_hash_table_insert(reviewing->verdicts, key, verdict->packed);
    g_mutex_unlock(&reviewing->lock);
    return true;
}

static bool value_move(Reviewing *reviewing, Worker *worker, const Position *position,
                       ReviewedMove *move, GError **error) {
    Verdict before, after_best, after;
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

static void *perform(Worker *worker, guint task, void *data, GError **error) {
    Reviewing *reviewing = data;
    g_autoptr(ReviewedGame) game = g_memdup2(reviewing->games->pdata[task], sizeof *game);
    game->moves = g_array_copy(game->moves);
    Position position = game->start;
    for (guint ply = 0; ply < game->moves->len; ply++) {
        ReviewedMove *move = reviewed_move(game, ply);
        if (move->counts && !value_move(reviewing, worker, &position, move, error))
            return NULL;
        if (move->played)
            position = position_after(&position, move->played);
    }
    return g_steal_pointer(&game);
}

static bool take(void *game, G_GNUC_UNUSED void *data, G_GNUC_UNUSED GError **error) {
    reviewed_game_free(game);
    return true;
}

// The games' digest, and how many moves of each player count.
static json_t *plan_of(const GPtrArray *games) {
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    json_t *counts = json_object();
    for (guint i = 0; i < games->len; i++) {
        const ReviewedGame *game = games->pdata[i];
        g_autoptr(json_t) json = reviewed_game_format.encode(game);
        g_autofree char *text = json_dumps(json, JSON_COMPACT);
        g_checksum_update(digest, (const guchar *)text, -1);
        for (guint ply = 0; ply < game->moves->len; ply++) {
            const char *name = reviewed_mover(game, ply);
            if (reviewed_move(game, ply)->counts)
                field_set_int(counts, name, field_int(counts, name, 0) + 1);
        }
    }
    return json_pack("{ss,so}", "games", g_checksum_get_string(digest), "moves", counts);
}

JobResult *review_run(GPtrArray *games, GPtrArray *players, const JobOptions *options,
                      GError **error) {
    const PlayerSpec *analyst = player_spec_at(players, 0);
    g_autoptr(json_t) plan = plan_of(games);
    if (!json_object_size(json_object_get(plan, "moves")))
        return refuse_null(error, ERROR_INPUT, "the games have no move to value beyond their book");
    if (!player_spec_check_analysis(analyst, 1, error))
        return NULL;
    g_autoptr(GHashTable) verdicts = g_hash_table_new(NULL, NULL);
    Reviewing reviewing = {games, analyst->limit, .verdicts = verdicts};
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

#include "run/mine_miner.h"

#include "chess/fen.h"
#include "chess/notation.h"
#include "run/mine_screen.h"
#include "store/answer_json.h"

typedef struct {
    const Miner *miner;
    const Demand *demand;
    GPtrArray *games; // from PGN files, or NULL
} Round;

static json_t *screen_task(Crew *crew, guint task, void *data, GError **error) {
    const Round *round = data;
    const Miner *miner = round->miner;
    Shift shift = {&miner->team, crew};
    Screen screen = {
        .min_gap = miner->settings->min_gap,
        .scarce = round->demand->scarce,
        .refused = miner->mined->ledger->seen,
        .seed = mine_game_seed(miner->settings->seed, miner->mined->games + task),
    };
    for (int theme = 1; theme <= STS_THEME_COUNT; theme++)
        if (task < round->demand->by_theme[theme])
            screen.wanted |= theme_bit(theme);
    g_autoptr(Game) game = round->games ? game_copy(g_ptr_array_index(round->games, task))
                                        : mine_game_play(&shift, screen.seed, error);
    json_t *candidates = game ? screen_game(&screen, &shift, game, error) : NULL;
    return candidates ? json_pack("{so si}", "candidates", candidates, "faults", (int)shift.faults)
                      : NULL;
}

static json_t *screen_plan(const Round *round) {
    const MineSettings *settings = round->miner->settings;
    json_t *plan = json_object();
    g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, settings->seed);
    g_autofree char *games = round->games ? games_digest(round->games) : NULL;
    field_set_text(plan, "seed", seed);
    field_set_text(plan, "games", games);
    field_set_int(plan, "first_game", round->miner->mined->games);
    field_set_int(plan, "min_gap", settings->min_gap);
    field_set_int(plan, "positions", ledger_quota(round->miner->mined->ledger));
    field_set_text(plan, "exclude", settings->excluded ? settings->excluded->digest : NULL);
    json_t *by_theme = json_array();
    for (int theme = 1; theme <= STS_THEME_COUNT; theme++)
        json_array_append_new(by_theme, json_integer(round->demand->by_theme[theme]));
    field_set(plan, "games_by_theme", by_theme);
    return plan;
}

static bool enter_game(Mined *mined, const json_t *record, GError **error) {
    mined->games++;
    mined->faults += (guint)field_int(record, "faults", 0);
    const json_t *candidates = json_object_get(record, "candidates");
    for (size_t i = 0; i < json_array_size(candidates); i++) {
        const json_t *candidate = json_array_get(candidates, i);
        Position position;
        Move move;
        if (!fen_parse(field_text(candidate, "fen", ""), &position, error) ||
            !move_read(&position, field_text(candidate, "move", ""), &move, error))
            return false;
        ledger_offer(mined->ledger, &position, move, (ThemeSet)field_int(candidate, "themes", 0));
    }
    return true;
}

static bool refuse_step(const Miner *miner, GError **error) {
    g_prefix_error(error, "step %u in %s is damaged: ", miner->steps.count,
                   miner->steps.options.path);
    return false;
}

bool miner_screen(Miner *miner, const Demand *demand, GError **error) {
    guint count = MIN(demand->games, miner->settings->max_games - miner->mined->games);
    g_autoptr(GPtrArray) games = NULL;
    if (miner->files) {
        games = game_files_read(miner->files, count, error);
        if (!games)
            return false;
        count = games->len;
    }
    miner->out_of_games = count < demand->games;
    if (count == 0)
        return true;
    Round round = {miner, demand, games};
    g_autoptr(json_t) plan = screen_plan(&round);
    Job job = {"mine-screen",
               "games",
               count,
               .players = miner->settings->players,
               .plan = plan,
               .data = &round,
               .perform = screen_task};
    g_autoptr(GPtrArray) records = steps_run(&miner->steps, &job, error);
    if (!records)
        return false;
    for (guint i = 0; i < count; i++)
        if (!enter_game(miner->mined, g_ptr_array_index(records, i), error))
            return refuse_step(miner, error);
    return true;
}

typedef struct {
    const Team *team;
    const GPtrArray *finds;
} Batch;

static json_t *analyse_task(Crew *crew, guint task, void *data, GError **error) {
    const Batch *batch = data;
    const Find *find = g_ptr_array_index(batch->finds, task);
    Shift shift = {batch->team, crew};
    g_autoptr(Answer) answer = team_analyse(&shift, &find->position, MINE_LINES, 1, error);
    if (!answer)
        return NULL;
    return json_pack("{ss so}", "fen", fen_format_short(&find->position).text, "answer",
                     answer_to_json(answer));
}

static json_t *analyse_plan(const GPtrArray *finds) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < finds->len; i++) {
        FenText fen = fen_format_short(&((const Find *)g_ptr_array_index(finds, i))->position);
        g_checksum_update(checksum, (const guchar *)fen.text, (gssize)strlen(fen.text) + 1);
    }
    return json_pack("{ss si}", "positions", g_checksum_get_string(checksum), "multipv",
                     MINE_LINES);
}

bool miner_analyse(Miner *miner, GPtrArray *finds, GError **error) {
    Batch batch = {&miner->team, finds};
    g_autoptr(json_t) plan = analyse_plan(finds);
    Job job = {"mine-analyze",
               "positions",
               finds->len,
               .players = miner->settings->players,
               .plan = plan,
               .data = &batch,
               .perform = analyse_task};
    g_autoptr(GPtrArray) records = steps_run(&miner->steps, &job, error);
    if (!records)
        return false;
    for (guint i = 0; i < finds->len; i++) {
        Find *find = g_ptr_array_index(finds, i);
        const json_t *answer = json_object_get(g_ptr_array_index(records, i), "answer");
        find->analysis = answer_from_json(answer, &find->position, error);
        if (!find->analysis)
            return refuse_step(miner, error);
        if (find->analysis->outcome != OUTCOME_MOVE)
            miner->mined->faults++;
    }
    return true;
}

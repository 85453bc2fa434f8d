#include "author/mine/miner.h"

#include "author/analyze/record.h"
#include "author/mine/screen.h"
#include "chess/fen.h"

typedef struct {
    const Miner *miner;
    const Round *round;
    GPtrArray *games; // from PGN files, or NULL
} Screening;

static void *screen_task(Worker *worker, guint task, void *data, GError **error) {
    const Screening *screening = data;
    const Miner *miner = screening->miner;
    const Preset *preset = miner->settings->preset;
    MineWorker engines = {&miner->engines, worker};
    Screen screen = {
        .passes = preset->passes,
        .per_game = preset->per_game,
        .min_gap = miner->settings->min_gap,
        .scarce = screening->round->scarce,
        .refused = miner->mined->candidates->seen,
        .seed = mine_game_seed(miner->settings->seed, miner->mined->games + task),
    };
    for (int theme = 1; theme <= preset->themes; theme++)
        if (task < screening->round->by_theme[theme])
            screen.wanted |= theme_bit(theme);
    g_autoptr(Game) game = screening->games
                               ? game_copy(g_ptr_array_index(screening->games, task))
                               : mine_game_play(&engines, screen.seed, &preset->game_length, error);
    return game ? screen_game(&screen, &engines, game, error) : NULL;
}

static json_t *screen_plan(const Screening *screening) {
    const MineSettings *settings = screening->miner->settings;
    json_t *plan = json_object();
    g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, settings->seed);
    g_autofree char *games = screening->games ? games_digest(screening->games) : NULL;
    field_set_text(plan, "seed", seed);
    field_set_text(plan, "games", games);
    field_set_int(plan, "first_game", screening->miner->mined->games);
    field_set_int(plan, "min_gap", settings->min_gap);
    field_set_int(plan, "positions", candidates_quota(screening->miner->mined->candidates));
    field_set_text(plan, "exclude", settings->excluded ? settings->excluded->digest : NULL);
    json_t *by_theme = json_array();
    for (int theme = 1; theme <= settings->preset->themes; theme++)
        json_array_append_new(by_theme, json_integer(screening->round->by_theme[theme]));
    field_set(plan, "games_by_theme", by_theme);
    return plan;
}

static void enter_game(Mined *mined, const ScreenedGame *game) {
    mined->games++;
    mined->faults += game->faults;
    for (guint i = 0; i < game->count; i++)
        candidates_offer(mined->candidates, &game->candidates[i].position, game->candidates[i].move,
                         game->candidates[i].themes);
}

bool miner_screen(Miner *miner, const Round *round, GError **error) {
    guint count = MIN(round->games, miner->settings->max_games - miner->mined->games);
    g_autoptr(GPtrArray) games = NULL;
    if (miner->files) {
        games = game_files_read(miner->files, count, error);
        if (!games)
            return false;
        count = games->len;
    }
    miner->out_of_games = count < round->games;
    if (count == 0)
        return true;
    Screening screening = {miner, round, games};
    g_autoptr(json_t) plan = screen_plan(&screening);
    Job job = {"mine-screen",
               "games",
               count,
               .players = miner->settings->players,
               .plan = plan,
               .format = screened_game_format,
               .data = &screening,
               .perform = screen_task};
    g_autoptr(GPtrArray) records = steps_run(&miner->steps, &job, error);
    if (!records)
        return false;
    for (guint i = 0; i < count; i++)
        enter_game(miner->mined, records->pdata[i]);
    return true;
}

typedef struct {
    const MineEngines *engines;
    const GPtrArray *candidates;
    int lines;
} Batch;

static void *analyse_task(Worker *worker, guint task, void *data, GError **error) {
    const Batch *batch = data;
    const Position *position = &((const Candidate *)batch->candidates->pdata[task])->position;
    return analysis_new(
        NULL, 0, position,
        mine_analyse(&(MineWorker){batch->engines, worker}, position, batch->lines, 1, error));
}

static json_t *analyse_plan(const GPtrArray *batch, int lines) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < batch->len; i++) {
        FenText fen = fen_format_short(&((const Candidate *)g_ptr_array_index(batch, i))->position);
        g_checksum_update(checksum, (const guchar *)fen.text, (gssize)strlen(fen.text) + 1);
    }
    return json_pack("{ss si}", "positions", g_checksum_get_string(checksum), "multipv", lines);
}

bool miner_analyse(Miner *miner, GPtrArray *batch, GError **error) {
    int lines = miner->settings->preset->lines;
    g_autoptr(json_t) plan = analyse_plan(batch, lines);
    Job job = {"mine-analyze",
               "positions",
               batch->len,
               .players = miner->settings->players,
               .plan = plan,
               .format = analysis_format,
               .data = &(Batch){&miner->engines, batch, lines},
               .perform = analyse_task};
    g_autoptr(GPtrArray) records = steps_run(&miner->steps, &job, error);
    if (!records)
        return false;
    for (guint i = 0; i < batch->len; i++) {
        Candidate *candidate = g_ptr_array_index(batch, i);
        candidate->analysis = g_steal_pointer(&((Analysis *)records->pdata[i])->answer);
        if (candidate->analysis->outcome != OUTCOME_MOVE)
            miner->mined->faults++;
    }
    return true;
}

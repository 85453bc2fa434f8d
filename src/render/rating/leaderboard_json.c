#include "render/rating/leaderboard.h"

#include "render/common/interval.h"
#include "render/common/json_print.h"
#include "render/common/landmarks.h"
#include "render/common/position_json.h"
#include "render/rating/rating.h"

#include <inttypes.h>

static json_t *setup_json(const RankedRun *run) {
    const Setup *setup = &run->setup;
    json_t *json = json_object();
    field_set_text(json, "version", setup->version);
    field_set_text(json, "effort", setup->effort);
    field_set_text(json, "prompt", setup->prompt);
    field_set_text(json, "conditions", setup->conditions);
    field_set_text(json, "date", setup->date);
    // As text, because JavaScript would round a long one.
    field_set(json, "seed", json_sprintf("%" PRIu64, run->summary->run->plan.seed));
    field_set(json, "commands", texts_json(setup->commands));
    return json;
}

static json_t *games_json(const RankedRun *run) {
    return run->games
               ? interval_json(json_pack("{sI}", "games",
                                         (json_int_t)standing_games(&run->games->rated->all)),
                               "elo", ranked_run_games_elo(run), value_rounded)
               : json_null();
}

json_t *ranked_run_to_json(const RankedRun *run) {
    json_t *entry = rating_to_json(run->summary);
    field_set_text(entry, "run_file", run->summary->run->path);
    field_set_int(entry, "rank", run->rank);
    field_set_flag(entry, "on_frontier", run->is_on_frontier);
    field_set(entry, "ladder", games_json(run));
    field_set(entry, "setup", setup_json(run));
    return entry;
}

static json_t *page_entry(const RankedRun *run) {
    static const char *const drawn[] = {
        "rank",          "build",         "positions", "percent",  "percent_low",
        "percent_high",  "loss",          "blunders",  "rating",   "below_random",
        "after_retries", "puzzle_rating", "complete",  "outcomes", "llm",
        "themes",        "on_frontier",   "ladder",    "setup"};
    g_autoptr(json_t) whole = ranked_run_to_json(run);
    json_t *entry =
        json_pack("{s{so}}", "player", "name", value_text(run->summary->run->player.name));
    for (size_t i = 0; i < G_N_ELEMENTS(drawn); i++)
        json_object_set(entry, drawn[i], json_object_get(whole, drawn[i]));
    return entry;
}

typedef json_t *(*EntryFunc)(const RankedRun *run);

static json_t *ranking_json(const Ranking *ranking, EntryFunc entry_of) {
    json_t *themes = json_array(), *heat = json_array(), *landmarks = json_array(),
           *entries = json_array();
    for (guint i = 0; i < ranking->themes->len; i++)
        json_array_append_new(themes, theme_to_json(&group_at(ranking->themes, i)->theme));
    for (guint i = 0; i < ranking->heat_themes->len; i++)
        json_array_append_new(heat, json_integer(g_array_index(ranking->heat_themes, guint, i)));
    for (guint i = 0; i < ranking->landmarks->len; i++)
        json_array_append_new(landmarks, landmark_json(ranking->landmarks->pdata[i]));
    for (guint i = 0; i < ranking->runs->len; i++)
        json_array_append_new(entries, entry_of(ranking_run(ranking, i)));
    return json_pack("{so,si,so,so,so,so,so,so}", "suite", rating_suite_json(ranking->suite),
                     "scale", ranking->scale, "themes", themes, "shown_themes", heat, "landmarks",
                     landmarks, "rescoring", value_text(ranking->rescoring), "notes",
                     value_texts((const char *const *)ranking->notes), "entries", entries);
}

static json_t *boards_json(const GPtrArray *rankings, EntryFunc entry_of) {
    json_t *boards = json_array();
    for (guint i = 0; i < rankings->len; i++)
        json_array_append_new(boards, ranking_json(rankings->pdata[i], entry_of));
    return json_pack("{so}", "boards", boards);
}

json_t *leaderboard_to_json(const GPtrArray *rankings) {
    return boards_json(rankings, ranked_run_to_json);
}

json_t *leaderboard_page_json(const GPtrArray *rankings) {
    return boards_json(rankings, page_entry);
}

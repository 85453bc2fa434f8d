#include "render/rating/leaderboard.h"

#include "render/common/position_json.h"
#include "render/rating/rating.h"

json_t *ranked_run_to_json(const RankedRun *run) {
    json_t *entry = rating_to_json(run->summary);
    field_set_text(entry, "run_file", run->summary->run->path);
    field_set_int(entry, "rank", run->rank);
    field_set_flag(entry, "on_frontier", run->is_on_frontier);
    return entry;
}

static json_t *ranking_json(const Ranking *ranking) {
    json_t *themes = json_array(), *entries = json_array();
    for (guint i = 0; i < ranking->themes->len; i++)
        json_array_append_new(themes, theme_to_json(&group_at(ranking->themes, i)->theme));
    for (guint i = 0; i < ranking->runs->len; i++)
        json_array_append_new(entries, ranked_run_to_json(ranking_run(ranking, i)));
    return json_pack("{so,si,so,so,so}", "suite", rating_suite_json(ranking->suite), "scale",
                     ranking->scale, "themes", themes, "notes",
                     value_texts((const char *const *)ranking->notes), "entries", entries);
}

json_t *leaderboard_to_json(const GPtrArray *rankings) {
    json_t *boards = json_array();
    for (guint i = 0; i < rankings->len; i++)
        json_array_append_new(boards, ranking_json(rankings->pdata[i]));
    return json_pack("{so}", "boards", boards);
}

#include "render/match/ranking.h"

#include "render/common/grid.h"
#include "render/common/interval.h"
#include "render/common/landmarks.h"

#include <inttypes.h>
#include <math.h>

static const struct {
    const char *key, *name;
} scales[] = {
    [SCALE_FIRST_PLAYER] = {"first_player", "from the first player"},
    [SCALE_ANCHORS] = {"anchors", "on the scale of --elo"},
    [SCALE_LADDER] = {"ladder", "on the ladder scale"},
};

static Landmarks landmarks_of(const MatchSummary *summary) {
    bool is_on_ladder = summary->rated && summary->scale == SCALE_LADDER;
    return landmarks_around(is_on_ladder ? summary->rated->rating : NO_INTERVAL);
}

static void print_headline(FILE *out, const MatchSummary *summary) {
    Interval rating = summary->rated->rating;
    const char *scale = scales[summary->scale].name;
    fprintf(out, "\n%s: ", summary->rated->name);
    if (isnan(rating.value))
        fputs("no rating, because its results set no bound against a known Elo\n", out);
    else if (isinf(rating.value))
        fprintf(out, "%s Elo %s (95%% interval, no %s end)\n", elo_range(rating, false).text, scale,
                rating.value > 0 ? "upper" : "lower");
    else
        fprintf(out, "%ld Elo %s, 95%% interval %s\n", lround(rating.value), scale,
                elo_range(rating, false).text);
    if (summary->scale == SCALE_LADDER && isfinite(rating.value))
        fprintf(out, "The games alone leave ±%.0f; the rest is the ladder's own error.\n",
                summary->precision);
    landmarks_print(out, landmarks_of(summary));
}

static void add_rating_cells(Grid *grid, const MatchPlayer *player) {
    if (player->is_fixed || isnan(player->rating.value)) {
        grid_cell(grid, player->is_fixed ? "%ld" : "-", lround(player->rating.value));
        grid_cell(grid, player->is_fixed ? "given" : "unknown");
    } else {
        grid_elo(grid, "", player->rating);
    }
}

void match_print_ranking(FILE *out, const MatchSummary *summary) {
    if (summary->ranking->len == 0)
        return;
    if (summary->rated)
        print_headline(out, summary);
    fprintf(out, "\nRanking, in Elo %s\n", scales[summary->scale].name);
    g_autoptr(Grid) grid = grid_new((const char *[]){" Rank", "Player", " Elo", " 95% interval",
                                                     " Games", " Score", " Draws", NULL});
    for (guint i = 0; i < summary->ranking->len; i++) {
        const MatchPlayer *player = summary->ranking->pdata[i];
        grid_cell(grid, "%u", i + 1);
        grid_cell(grid, "%s", player->name);
        add_rating_cells(grid, player);
        grid_cell(grid, "%" PRIu64, standing_games(&player->all));
        grid_cell(grid, "%.1f%%", standing_percent(&player->all));
        grid_cell(grid, "%.1f%%", standing_draw_percent(&player->all));
    }
    grid_print(out, grid, false);
}

static json_t *rating_json(const MatchPlayer *player) {
    json_t *json = json_object();
    field_set_text(json, "name", player->name);
    interval_json(json, "elo", player->rating, value_real);
    field_set_int(json, "games", (gint64)standing_games(&player->all));
    field_set_real(json, "percent", standing_percent(&player->all));
    return json;
}

void match_add_ranking_json(json_t *json, const MatchSummary *summary) {
    json_t *rating = summary->rated ? rating_json(summary->rated) : json_null();
    if (summary->rated) {
        field_set_text(rating, "scale", scales[summary->scale].key);
        field_set_real(rating, "precision", summary->precision);
    }
    json_t *ranking = json_array();
    for (guint i = 0; i < summary->ranking->len; i++) {
        const MatchPlayer *player = summary->ranking->pdata[i];
        json_t *row = rating_json(player);
        field_set_flag(row, "given", player->is_fixed);
        json_array_append_new(ranking, row);
    }
    field_set_text(json, "scale", scales[summary->scale].key);
    field_set(json, "rating", rating);
    field_set(json, "landmarks", landmarks_json(landmarks_of(summary)));
    field_set(json, "ranking", ranking);
}

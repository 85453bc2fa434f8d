#include "render/match/ranking.h"

#include "render/common/grid.h"

#include <inttypes.h>
#include <math.h>

static const struct {
    const char *key, *name;
} scales[] = {
    [SCALE_FIRST_PLAYER] = {"first_player", "from the first player"},
    [SCALE_ANCHORS] = {"anchors", "on the scale of --elo"},
    [SCALE_LADDER] = {"ladder", "on the ladder scale"},
};

static void print_headline(FILE *out, const MatchSummary *summary) {
    EloRating rating = summary->rated->rating;
    const char *scale = scales[summary->scale].name;
    fprintf(out, "\n%s: ", summary->rated->name);
    if (isnan(rating.elo))
        fputs("no rating, because its results set no bound against a known Elo\n", out);
    else if (isinf(rating.elo))
        fprintf(out, "%s %ld Elo %s (95%% interval, no %s end)\n",
                rating.elo > 0 ? "above" : "below",
                lround(rating.elo > 0 ? rating.low : rating.high), scale,
                rating.elo > 0 ? "upper" : "lower");
    else
        fprintf(out, "%ld Elo %s, 95%% interval %ld to %ld\n", lround(rating.elo), scale,
                lround(rating.low), lround(rating.high));
    if (summary->scale == SCALE_LADDER && isfinite(rating.elo))
        fprintf(out, "The games alone leave ±%.0f; the rest is the ladder's own error.\n",
                summary->precision);
}

static void add_rating_cells(Grid *grid, const MatchPlayer *player) {
    EloRating rating = player->rating;
    if (isfinite(rating.elo))
        grid_cell(grid, "%ld", lround(rating.elo));
    else
        grid_cell(grid, "-");
    if (player->is_fixed)
        grid_cell(grid, "given");
    else if (isnan(rating.elo))
        grid_cell(grid, "unknown");
    else if (isfinite(rating.elo))
        grid_cell(grid, "%ld to %ld", lround(rating.low), lround(rating.high));
    else if (rating.elo > 0)
        grid_cell(grid, "above %ld", lround(rating.low));
    else
        grid_cell(grid, "below %ld", lround(rating.high));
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
    field_set_real(json, "elo", player->rating.elo);
    field_set_real(json, "low", player->rating.low);
    field_set_real(json, "high", player->rating.high);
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
    field_set(json, "ranking", ranking);
}

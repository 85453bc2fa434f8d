// A panel as JSON and as CSV, whose columns are the keys of a player.
#include "render/rating/calibration.h"

#include "base/csv/writer.h"

#include <math.h>

static void set_elo(json_t *json, const char *key, double elo) {
    field_set(json, key, value_rounded(elo));
}

static void set_percent(json_t *json, const char *measure, double share) {
    g_autofree char *key = g_strconcat(measure, "_percent", NULL);
    field_set_real(json, key, round(10000 * share) / 100);
}

static json_t *player_json(const PanelFit *fit, guint index) {
    const PanelPlayer *player = panel_player(fit->panel, index);
    json_t *json = json_object();
    field_set_text(json, "name", player->name);
    field_set_text(json, "family", player->family);
    field_set_int(json, "games", (gint64)player->games);
    set_elo(json, "elo", player->rated.elo);
    set_elo(json, "error", player->rated.error);
    set_elo(json, "left_out_elo", fit->left_out[index].elo);
    set_elo(json, "left_out_margin", fit->left_out[index].margin);
    set_elo(json, "classic", player->classic_rating);
    field_set_int(json, "positions", player->positions);
    set_percent(json, "score_error", player->score_error);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        set_percent(json, measure_name(measure), player->rated.measures[measure]);
    if (fit->panel->has_values)
        set_percent(json, "loss", 1 - player->rated.measures[MEASURE_SCORE]);
    return json;
}

static json_t *accuracy_json(const Accuracy *accuracy) {
    json_t *json = json_object();
    if (accuracy->family) {
        field_set_text(json, "family", accuracy->family);
        field_set_text(json, "predictor", accuracy->predictor);
    }
    field_set_int(json, "players", accuracy->players);
    field_set_int(json, "inside", accuracy->inside);
    field_set_real(json, "mean_error", accuracy->mean);
    field_set_real(json, "worst_error", accuracy->worst);
    field_set_real(json, "classic_mean_error", accuracy->classic_mean);
    field_set_real(json, "classic_worst_error", accuracy->classic_worst);
    field_set_real(json, "shifted_classic_mean_error", accuracy->shifted_classic_mean);
    return json;
}

json_t *panel_to_json(const PanelFit *fit) {
    static const char *const zero_points[] = {[ZERO_BY_RATINGS] = "ratings",
                                              [ZERO_BY_CLASSIC] = "classic",
                                              [ZERO_AT_WEAKEST] = "weakest"};
    const Panel *panel = fit->panel;
    json_t *json = json_object(), *predictors = json_array(), *families = json_array();
    json_t *players = json_array();
    for (guint i = 0; i < fit->predictors->count; i++)
        json_array_append_new(predictors,
                              json_pack("{ss,so}", "name", fit->predictors->list[i].name,
                                        "mean_error", value_real(fit->predictor_errors[i])));
    for (guint i = 0; i < panel->families; i++)
        json_array_append_new(families, accuracy_json(&fit->families[i]));
    for (guint i = panel->players->len; i-- > 0;)
        json_array_append_new(players, player_json(fit, i));
    field_set_text(json, "suite", panel->calibration->suite_name);
    field_set_int(json, "games", (gint64)panel->games);
    field_set_text(json, "zero_point", zero_points[panel->zero]);
    field_set_text(json, "predictor", fit->predictor->name);
    field_set(json, "left_out", accuracy_json(&fit->all));
    field_set(json, "predictors", predictors);
    field_set(json, "families", families);
    field_set(json, "players", players);
    return json;
}

bool panel_write_csv(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const PanelFit *fit = data;
    for (guint i = fit->panel->players->len; i-- > 0;) {
        g_autoptr(json_t) player = player_json(fit, i);
        csv_write_object(stream, player, i + 1 == fit->panel->players->len);
    }
    return true;
}

// Takes in the runs of a panel.
#include "rating/calibrate/panel.h"

#include "base/text.h"
#include "rating/elo/measures.h"

static void panel_player_clear(gpointer data) {
    PanelPlayer *player = data;
    g_free(player->name);
    g_free(player->family);
    g_free(player->theme_scores);
}

Panel *panel_new(void) {
    Panel *panel = g_new(Panel, 1);
    *panel = (Panel){g_array_new(FALSE, FALSE, sizeof(PanelPlayer)), calibration_new()};
    g_array_set_clear_func(panel->players, panel_player_clear);
    return panel;
}

void panel_free(Panel *panel) {
    if (!panel)
        return;
    g_array_unref(panel->players);
    calibration_free(panel->calibration);
    g_free(panel);
}

static guint themes_to_calibrate(const Summary *summary) {
    guint themes = summary->themes->len;
    return themes <= CALIBRATION_MAX_THEMES ? themes : 0;
}

// The longest run says best what the suite's positions and themes are worth.
static void describe_suite(Calibration *calibration, const Summary *summary) {
    const Suite *suite = summary->run->plan.suite;
    g_free(calibration->suite_name);
    g_free(calibration->digest);
    calibration->suite_name = text_line(suite->published_as ? suite->published_as : suite->name);
    calibration->digest = g_strdup(suite->digest);
    calibration->least_points = SUITE_MAX_POINTS;
    calibration->most_points = summary->score.scale;
    for (guint i = 0; i < summary->score.answers; i++)
        calibration->least_points =
            MIN(calibration->least_points, result_at(summary->run->results, i)->item.max_points);
    g_array_set_size(calibration->themes, 0);
    for (guint i = 0; i < themes_to_calibrate(summary); i++) {
        const GroupScore *group = group_at(summary->themes, i);
        CalibratedTheme theme = {g_strdup(group->theme.id),
                                 group->score.points.possible / summary->score.points.possible};
        g_array_append_val(calibration->themes, theme);
    }
}

static bool check_like_others(const Calibration *calibration, const Summary *summary,
                              GError **error) {
    if (!g_str_equal(calibration->digest, summary->run->plan.suite->digest))
        return refuse(error, ERROR_INPUT,
                      "this is a run of %s, and those before it are of %s; add -f SUITE to score "
                      "all by one suite's tables",
                      summary->run->plan.suite->name, calibration->suite_name);
    bool same = themes_to_calibrate(summary) == calibration->themes->len;
    for (guint i = 0; same && i < calibration->themes->len; i++)
        same = g_str_equal(group_at(summary->themes, i)->theme.id,
                           g_array_index(calibration->themes, CalibratedTheme, i).id);
    if (!same)
        return refuse(error, ERROR_INPUT,
                      "this run covers other themes than those before it; rate all players "
                      "with the same --filter, --limit and --seed");
    for (guint i = 0; i < summary->score.answers; i++)
        if (calibration_check_item(calibration, &result_at(summary->run->results, i)->item, NULL))
            return true;
    return refuse(error, ERROR_INPUT, "this run has another --maxpoint than those before it");
}

static bool check_run(const Panel *panel, const Summary *summary, const char *name,
                      GError **error) {
    if (panel->players->len == CALIBRATION_MAX_PLAYERS)
        return refuse(error, ERROR_INPUT, "a calibration takes at most %d runs",
                      CALIBRATION_MAX_PLAYERS);
    if (summary->run->shard.count || !summary->is_complete)
        return refuse(error, ERROR_INPUT, "the run is not whole; finish it with --resume or merge");
    for (guint i = 0; i < panel->players->len; i++)
        if (g_str_equal(panel_player(panel, i)->name, name))
            return refuse(error, ERROR_INPUT,
                          "an earlier run is also of '%s'; give each player its own --name, the "
                          "same in its run and its games",
                          name);
    return panel->players->len == 0 || check_like_others(panel->calibration, summary, error);
}

// Until the rating list says otherwise, players that run one program or model are a family.
static char *default_family(const PlayerInfo *player) {
    g_autofree char *program =
        g_path_get_basename(*player->settings.engine ? player->settings.engine : "?");
    return text_line(program);
}

static bool add_run(Panel *panel, const Summary *summary, GError **error) {
    g_autofree char *name = text_line(summary->run->player.name);
    if (!check_run(panel, summary, name, error))
        return false;
    bool is_longest = true;
    for (guint i = 0; i < panel->players->len; i++)
        is_longest &= summary->score.positions > panel_player(panel, i)->positions;
    panel->has_values = summary->score.has_values;
    if (is_longest)
        describe_suite(panel->calibration, summary);
    PanelPlayer player = {
        .name = g_steal_pointer(&name),
        .family = default_family(&summary->run->player),
        .is_model = summary->run->player.kind == PLAYER_LLM,
        .positions = summary->score.positions,
        .score_error = share_standard_error(summary->score.has_values ? &summary->score.lost
                                                                      : &summary->score.points),
        .classic_rating = summary->score.classic_rating,
        .theme_scores = g_new(double, themes_to_calibrate(summary)),
    };
    measures_of(summary->run->results, &summary->score, summary->themes, player.rated.measures);
    for (guint i = 0; i < themes_to_calibrate(summary); i++)
        player.theme_scores[i] = score_level(&group_at(summary->themes, i)->score).value;
    g_array_append_val(panel->players, player);
    return true;
}

bool panel_add_file(Panel *panel, const char *path, Suite *suite, GError **error) {
    g_autoptr(GPtrArray) runs = rating_runs_load(path, suite, false, error);
    for (guint i = 0; runs && i < runs->len; i++) {
        g_autoptr(Summary) summary = summary_new(g_steal_pointer(&runs->pdata[i]), NULL, error);
        if (!summary)
            return false;
        if (!add_run(panel, summary, error)) {
            g_prefix_error(error, "%s: ", path);
            return false;
        }
    }
    return runs;
}

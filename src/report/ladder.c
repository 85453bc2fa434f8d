// Takes in the runs of a ladder.
#include "report/ladder.h"

#include "base/text.h"
#include "report/measures.h"

static void entrant_clear(gpointer data) {
    Entrant *entrant = data;
    g_free(entrant->name);
    g_free(entrant->family);
    g_free(entrant->theme_scores);
}

Ladder *ladder_new(void) {
    Ladder *ladder = g_new(Ladder, 1);
    *ladder = (Ladder){g_array_new(FALSE, FALSE, sizeof(Entrant)), calibration_new()};
    g_array_set_clear_func(ladder->entrants, entrant_clear);
    return ladder;
}

void ladder_free(Ladder *ladder) {
    if (!ladder)
        return;
    g_array_unref(ladder->entrants);
    calibration_free(ladder->calibration);
    g_free(ladder);
}

static guint themes_to_calibrate(const Summary *summary) {
    guint themes = summary->themes->len;
    return themes <= CALIBRATION_MAX_THEMES ? themes : 0;
}

// The longest run says best what the suite's positions and themes are worth.
static void describe_suite(Calibration *calibration, const Summary *summary) {
    const Suite *suite = summary->suite;
    g_free(calibration->suite_name);
    g_free(calibration->digest);
    calibration->suite_name = text_line(suite->published_as ? suite->published_as : suite->name);
    calibration->digest = g_strdup(suite->digest);
    calibration->least_points = SUITE_MAX_POINTS;
    calibration->most_points = 0;
    for (guint i = 0; i < summary->results->len; i++) {
        int points = summary_result(summary, i)->item.max_points;
        calibration->least_points = MIN(calibration->least_points, points);
        calibration->most_points = MAX(calibration->most_points, points);
    }
    g_array_set_size(calibration->themes, 0);
    for (guint i = 0; i < themes_to_calibrate(summary); i++) {
        const Tally *tally = summary_theme(summary, i);
        CalibratedTheme theme = {g_strdup(tally->id),
                                 tally->score.possible / summary->all.score.possible};
        g_array_append_val(calibration->themes, theme);
    }
}

static bool check_like_others(const Calibration *calibration, const Summary *summary,
                              GError **error) {
    if (!g_str_equal(calibration->digest, summary->suite->digest))
        return refuse(error, ERROR_INPUT,
                      "this is a run of %s, and those before it are of %s; add -f SUITE to score "
                      "all by one suite's tables",
                      summary->suite->name, calibration->suite_name);
    bool same = themes_to_calibrate(summary) == calibration->themes->len;
    for (guint i = 0; same && i < calibration->themes->len; i++)
        same = g_str_equal(summary_theme(summary, i)->id,
                           g_array_index(calibration->themes, CalibratedTheme, i).id);
    if (!same)
        return refuse(error, ERROR_INPUT,
                      "this run covers other themes than those before it; rate all players "
                      "with the same --filter, --limit and --seed");
    for (guint i = 0; i < summary->results->len; i++)
        if (calibration_check_item(calibration, &summary_result(summary, i)->item, NULL))
            return true;
    return refuse(error, ERROR_INPUT, "this run has another --maxpoint than those before it");
}

static bool check_run(const Ladder *ladder, const Summary *summary, const char *name,
                      GError **error) {
    if (ladder->entrants->len == CALIBRATION_MAX_PLAYERS)
        return refuse(error, ERROR_INPUT, "a calibration takes at most %d runs",
                      CALIBRATION_MAX_PLAYERS);
    if (field_has(summary->header, "shard") || !summary_is_complete(summary))
        return refuse(error, ERROR_INPUT, "the run is not whole; finish it with --resume or merge");
    for (guint i = 0; i < ladder->entrants->len; i++)
        if (g_str_equal(ladder_entrant(ladder, i)->name, name))
            return refuse(error, ERROR_INPUT,
                          "an earlier run is also of '%s'; give each player its own --name, the "
                          "same in its run and its games",
                          name);
    return ladder->entrants->len == 0 || check_like_others(ladder->calibration, summary, error);
}

// Until the roster says otherwise, players that run one program or model are a family.
static char *default_family(const Summary *summary) {
    const char *model = field_text(json_object_get(summary->player, "settings"), "engine", "?");
    g_autofree char *program = g_path_get_basename(
        field_text(json_object_get(summary->player, "incidental"), "engine", model));
    return text_line(program);
}

bool ladder_add_run(Ladder *ladder, const Summary *summary, GError **error) {
    g_autofree char *name = text_line(summary_player_name(summary));
    if (!check_run(ladder, summary, name, error))
        return false;
    bool is_longest = true;
    for (guint i = 0; i < ladder->entrants->len; i++)
        is_longest &= summary->results->len > ladder_entrant(ladder, i)->positions;
    if (is_longest)
        describe_suite(ladder->calibration, summary);
    Entrant entrant = {
        .name = g_steal_pointer(&name),
        .family = default_family(summary),
        .is_model = summary_player_is(summary, "llm"),
        .positions = summary->results->len,
        .score_error = share_standard_error(&summary->all.score),
        .theme_scores = g_new(double, themes_to_calibrate(summary)),
    };
    measures_of(summary, entrant.rung.measures);
    for (guint i = 0; i < themes_to_calibrate(summary); i++)
        entrant.theme_scores[i] = share_value(&summary_theme(summary, i)->score);
    g_array_append_val(ladder->entrants, entrant);
    return true;
}

#include "render/mine.h"

#include "render/analysis_csv.h"
#include "suite/epd_writer.h"

json_t *mine_to_json(const Mined *mined) {
    json_t *json = json_object();
    field_set_flag(json, "finished", !mined->stopped);
    field_set_int(json, "positions", candidates_kept(mined->candidates));
    field_set_int(json, "wanted", candidates_quota(mined->candidates));
    field_set_int(json, "games", mined->games);
    field_set_int(json, "faults", mined->faults);
    json_t *themes = json_array();
    for (int theme = 1; theme <= mined->settings->preset->themes; theme++) {
        const ThemeCandidates *own = &mined->candidates->themes[theme];
        json_array_append_new(themes, json_pack("{si ss si si}", "number", theme, "title",
                                                theme_title(theme), "positions",
                                                (int)own->kept->len, "wanted", (int)own->quota));
    }
    field_set(json, "themes", themes);
    json_t *searches = json_object();
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        field_set_int(searches, verdict_name(verdict), mined->verdicts[verdict]);
    field_set(json, "deep_searches", searches);
    field_set(json, "dropped",
              mined->settings->refilled
                  ? json_pack("{si si si}", "small_gap", (int)mined->unclear, "misfiled",
                              (int)mined->misfiled, "repeated_or_excluded", (int)mined->excluded)
                  : json_null());
    return json;
}

void mine_print_text(FILE *stream, const Mined *mined) {
    fprintf(stream, "%-39s %9s %6s\n", "Theme (rule-labelled)", "Positions", "Wanted");
    for (int theme = 1; theme <= mined->settings->preset->themes; theme++) {
        const ThemeCandidates *own = &mined->candidates->themes[theme];
        fprintf(stream, "%2d %-36s %9u %6u\n", theme, theme_title(theme), own->kept->len,
                own->quota);
    }
    fprintf(stream, "%-39s %9u %6u\n\n", "All", candidates_kept(mined->candidates),
            candidates_quota(mined->candidates));
    if (mined->settings->refilled)
        fprintf(stream,
                "Dropped: %u with a lead under %d cp, %u misfiled, %u repeated or excluded\n",
                mined->unclear, MINE_REPLACE_GAP, mined->misfiled, mined->excluded);
    fprintf(stream, "Games screened: %u\nDeep searches of candidates:", mined->games);
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        g_autofree char *name = g_strdelimit(g_strdup(verdict_name(verdict)), "_", ' ');
        if (verdict == VERDICT_KEPT || mined->verdicts[verdict] > 0)
            fprintf(stream, "%s %u %s", verdict ? "," : "", mined->verdicts[verdict], name);
    }
    fputc('\n', stream);
}

static const char *analyst_of(const Mined *mined) {
    return player_spec_at(mined->settings->players, 0)->info.name;
}

bool mine_write_suite(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const Mined *mined = data;
    for (guint i = 0; i < mined->items->len; i++)
        epd_write_item(stream, &g_array_index(mined->items, MinedItem, i).item, analyst_of(mined));
    return true;
}

bool mine_write_evaluations(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const Mined *mined = data;
    analysis_csv_header(stream);
    for (guint i = 0; i < mined->items->len; i++) {
        const MinedItem *found = &g_array_index(mined->items, MinedItem, i);
        analysis_csv_rows(stream, &found->item.position, found->analysis, analyst_of(mined));
    }
    return true;
}

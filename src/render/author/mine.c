#include "render/author/mine.h"

#include "render/author/analysis.h"
#include "suite/epd/writer.h"

enum { LISTED = 10 };

static const char *const drop_names[DROP_COUNT] = {"small_gap", "misfiled", "repeated_or_excluded"};

static json_t *dropped_json(const Mined *mined) {
    json_t *json = json_object();
    for (DropReason reason = 0; reason < DROP_COUNT; reason++)
        field_set_int(json, drop_names[reason], mined->drops[reason]);
    return json;
}

static json_t *dropped_positions_json(const Mined *mined) {
    json_t *positions = json_array();
    for (guint i = 0; i < mined->dropped->len; i++) {
        const Dropped *dropped = &g_array_index(mined->dropped, Dropped, i);
        json_array_append_new(positions, json_pack("{so,ss}", "id", value_text(dropped->item->id),
                                                   "reason", drop_names[dropped->reason]));
    }
    return positions;
}

json_t *mine_to_json(const Mined *mined) {
    json_t *json = json_object();
    field_set_flag(json, "finished", !mined->stopped);
    field_set_int(json, "positions", candidates_totals(mined->candidates).kept);
    field_set_int(json, "wanted", candidates_totals(mined->candidates).quota);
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
    field_set(json, "dropped", mined->settings->refilled ? dropped_json(mined) : json_null());
    field_set(json, "dropped_positions", dropped_positions_json(mined));
    return json;
}

static char *in_words(const char *name) {
    return g_strdelimit(g_strdup(name), "_", ' ');
}

static void print_dropped(FILE *stream, const Mined *mined) {
    fprintf(stream, "Dropped: %u with a lead under %d cp, %u misfiled, %u repeated or excluded\n",
            mined->drops[DROP_SMALL_GAP], MINE_REPLACE_GAP, mined->drops[DROP_MISFILED],
            mined->drops[DROP_EXCLUDED]);
    for (guint i = 0; i < MIN(mined->dropped->len, LISTED); i++) {
        const Dropped *dropped = &g_array_index(mined->dropped, Dropped, i);
        g_autofree char *reason = in_words(drop_names[dropped->reason]);
        fprintf(stream, "  %s: %s\n", dropped->item->id, reason);
    }
    if (mined->dropped->len > LISTED)
        fprintf(stream, "  … and %u more: --json lists them all\n", mined->dropped->len - LISTED);
}

void mine_print_text(FILE *stream, const Mined *mined) {
    fprintf(stream, "%-39s %9s %6s\n", "Theme (rule-labelled)", "Positions", "Wanted");
    for (int theme = 1; theme <= mined->settings->preset->themes; theme++) {
        const ThemeCandidates *own = &mined->candidates->themes[theme];
        fprintf(stream, "%2d %-36s %9u %6u\n", theme, theme_title(theme), own->kept->len,
                own->quota);
    }
    fprintf(stream, "%-39s %9u %6u\n\n", "All", candidates_totals(mined->candidates).kept,
            candidates_totals(mined->candidates).quota);
    if (mined->settings->refilled)
        print_dropped(stream, mined);
    fprintf(stream, "Games screened: %u\nDeep searches of candidates:", mined->games);
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        g_autofree char *name = in_words(verdict_name(verdict));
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
    // The positions get a new order, so the comments go on top.
    const Suite *old = mined->settings->refilled;
    for (guint i = 0; old && i < old->comments->len; i++)
        fprintf(stream, "%s\n", g_array_index(old->comments, Comment, i).text);
    for (guint i = 0; i < mined->items->len; i++)
        epd_write_item(stream, &g_array_index(mined->items, SuiteItem, i), analyst_of(mined));
    return true;
}

bool mine_write_evaluations(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const Mined *mined = data;
    analysis_csv_header(stream);
    for (guint i = 0; i < mined->items->len; i++)
        analysis_csv_rows(stream, &g_array_index(mined->items, SuiteItem, i).position,
                          mined->analyses->pdata[i], analyst_of(mined));
    return true;
}

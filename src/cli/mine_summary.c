// What `mine` reports.
#include "cli/mine_output.h"

json_t *mine_output_json(const Mined *mined, const MineSettings *settings) {
    json_t *json = json_object();
    field_set_flag(json, "finished", !mined->stopped);
    field_set_int(json, "positions", ledger_kept(mined->ledger));
    field_set_int(json, "wanted", ledger_quota(mined->ledger));
    field_set_int(json, "games", mined->games);
    field_set_int(json, "faults", mined->faults);
    json_t *themes = json_array();
    for (int theme = 1; theme <= STS_THEME_COUNT; theme++) {
        const Shelf *shelf = &mined->ledger->shelves[theme];
        json_array_append_new(
            themes, json_pack("{si ss si si}", "number", theme, "title", theme_sts_title(theme),
                              "positions", (int)shelf->kept->len, "wanted", (int)shelf->quota));
    }
    field_set(json, "themes", themes);
    json_t *searches = json_object();
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        field_set_int(searches, verdict_name(verdict), mined->verdicts[verdict]);
    field_set(json, "deep_searches", searches);
    field_set(json, "dropped",
              settings->refilled
                  ? json_pack("{si si si}", "small_gap", (int)mined->unclear, "misfiled",
                              (int)mined->misfiled, "repeated_or_excluded", (int)mined->barred)
                  : json_null());
    return json;
}

void mine_output_text(FILE *stream, const Mined *mined, const MineSettings *settings) {
    fprintf(stream, "%-39s %9s %6s\n", "Theme (rule-labelled)", "Positions", "Wanted");
    for (int theme = 1; theme <= STS_THEME_COUNT; theme++) {
        const Shelf *shelf = &mined->ledger->shelves[theme];
        fprintf(stream, "%2d %-36s %9u %6u\n", theme, theme_sts_title(theme), shelf->kept->len,
                shelf->quota);
    }
    fprintf(stream, "%-39s %9u %6u\n\n", "All", ledger_kept(mined->ledger),
            ledger_quota(mined->ledger));
    if (settings->refilled)
        fprintf(stream,
                "Dropped: %u with a lead under %d cp, %u misfiled, %u repeated or excluded\n",
                mined->unclear, MINE_REPLACE_GAP, mined->misfiled, mined->barred);
    fprintf(stream, "Games screened: %u\nDeep searches of candidates:", mined->games);
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        g_autofree char *name = g_strdelimit(g_strdup(verdict_name(verdict)), "_", ' ');
        if (verdict == VERDICT_KEPT || mined->verdicts[verdict] > 0)
            fprintf(stream, "%s %u %s", verdict ? "," : "", mined->verdicts[verdict], name);
    }
    fputc('\n', stream);
}

#include "report/rating_notes.h"

#include "stats/classic.h"

#include <math.h>

static void note_coverage(const Summary *summary, GPtrArray *notes) {
    const json_t *shard = json_object_get(summary->header, "shard");
    if (shard)
        g_ptr_array_add(notes, g_strdup_printf("This is shard %d of %d; merge them for the whole.",
                                               (int)field_int(shard, "index", 0),
                                               (int)field_int(shard, "count", 0)));
    if (!summary_is_complete(summary))
        g_ptr_array_add(notes, g_strdup_printf("The run is incomplete: %u of %u positions, which "
                                               "may not cover the themes evenly.",
                                               summary->results->len, summary->expected));
}

static void note_ceiling(const Summary *summary, GPtrArray *notes) {
    if (share_is_near_ceiling(&summary->all.score))
        g_ptr_array_add(notes, g_strdup("The suite is too easy to show better play than this; use "
                                        "a lower limit or a harder suite, such as -f sts-v5."));
}

static void note_time_used(const Summary *summary, const json_t *settings, GPtrArray *notes) {
    double asked = field_real(settings, "movetime", 0), used = summary->median_ms;
    if (!summary_player_is_engine(summary) || asked == 0)
        return;
    bool ends_sooner = field_has(settings, "nodes") || field_has(settings, "depth");
    if (used > 1.5 * asked + 10 || (used < 0.5 * asked && !ends_sooner))
        g_ptr_array_add(notes, g_strdup_printf("The engine did not keep to %.0f ms: it typically "
                                               "took %.0f ms, and the score is for that time.",
                                               asked, used));
}

static void note_classic_conditions(const Summary *summary, const json_t *settings,
                                    GPtrArray *notes) {
    if (isnan(tally_classic_rating(&summary->all)))
        return;
    g_autoptr(GString) differences = g_string_new(NULL);
    if (!summary_player_is_engine(summary))
        g_string_append(differences, ", no engine");
    else if (!field_flag(json_object_get(summary->header, "about"), "reference_time"))
        g_string_append(differences, ", another limit");
    if (field_int(settings, "threads", 1) != 1)
        g_string_append(differences, ", more threads");
    if (summary->results->len != CLASSIC_POSITIONS)
        g_string_append(differences, ", fewer positions");
    if (differences->len)
        g_ptr_array_add(notes,
                        g_strdup_printf("The STS rating was fitted for engines on all of v3, "
                                        "one thread and --getrating's time; this run has %s.",
                                        differences->str + 2));
}

static void note_estimate(const Summary *summary, GPtrArray *notes) {
    const Calibration *calibration = summary->calibration;
    const Estimate *estimate = &summary->all.estimate;
    if (!estimate->known) {
        g_ptr_array_add(notes,
                        g_strdup(calibration ? "No estimated Elo: --maxpoint has changed the "
                                               "scale that was calibrated."
                                             : "No estimated Elo: this suite has no "
                                               "calibration; see `calibrate`."));
        return;
    }
    if (calibration->is_built_in)
        g_ptr_array_add(notes,
                        g_strdup("The estimated Elo is on a ladder of games between engines; "
                                 "it is not a human rating."));
    if (estimate->extrapolated)
        g_ptr_array_add(notes, g_strdup("The score lies beyond those of the calibration's players, "
                                        "so the Elo is extrapolated."));
    if (summary_player_is(summary, "llm") && calibration->models == 0)
        g_ptr_array_add(notes,
                        g_strdup("The curve was fitted on engines; a language model may play "
                                 "games better or worse than it says."));
}

char **rating_notes(const Summary *summary) {
    const json_t *settings = json_object_get(summary->player, "settings");
    GPtrArray *notes = g_ptr_array_new();
    note_coverage(summary, notes);
    note_ceiling(summary, notes);
    note_time_used(summary, settings, notes);
    note_classic_conditions(summary, settings, notes);
    note_estimate(summary, notes);
    g_ptr_array_add(notes, NULL);
    return (char **)g_ptr_array_free(notes, FALSE);
}

#include "report/rating.h"

#include "base/text.h"
#include "report/rating_notes.h"
#include "report/theme_tables.h"

#include <math.h>

enum { FAULTS_LISTED = 5 };

static void add_setting(GString *text, const char *label, const json_t *value) {
    g_autofree char *dumped = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
    g_autofree char *shown =
        text_excerpt(json_is_string(value) ? json_string_value(value) : dumped, 120);
    g_string_append_printf(text, "%s%s: %s", text->len ? ", " : "", label, shown);
}

char *rating_conditions(const Summary *summary) {
    static const char *const labels[][2] = {{"hash", "Hash"},
                                            {"threads", "Threads"},
                                            {"movetime", "time/pos"},
                                            {"nodes", "nodes/pos"},
                                            {"depth", "depth"}};
    g_autoptr(json_t) rest = json_copy(json_object_get(summary->player, "settings"));
    g_autoptr(GString) text = g_string_new(NULL);
    if (field_has(rest, "movetime")) {
        g_autofree char *seconds = g_strdup_printf("%.3fs", field_real(rest, "movetime", 0) / 1000);
        field_set_text(rest, "movetime", seconds);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
        if (field_has(rest, labels[i][0]) && summary_player_is_engine(summary))
            add_setting(text, labels[i][1], json_object_get(rest, labels[i][0]));
        json_object_del(rest, labels[i][0]);
    }
    json_object_del(rest, "engine");
    json_object_del(rest, "proto");
    const char *name;
    json_t *value;
    json_object_foreach(rest, name, value) {
        for (size_t i = 0; i < json_array_size(value); i++)
            add_setting(text, name, json_array_get(value, i));
        if (!json_is_array(value))
            add_setting(text, name, value);
    }
    return text_line(text->str);
}

static void print_max_score(FILE *stream, const Summary *summary) {
    guint count = summary->results->len;
    int each = summary_result(summary, 0)->item.max_points;
    fputs("Max score = ", stream);
    if (summary->all.score.possible == (double)count * each)
        fprintf(stream, "%u x %d = ", count, each);
    fprintf(stream, "%.0f\n", summary->all.score.possible);
}

static void print_heading(FILE *stream, const Summary *summary) {
    g_autofree char *name = text_line(summary_player_name(summary));
    g_autofree char *suite = text_line(summary->suite->name);
    g_autofree char *conditions = rating_conditions(summary);
    fprintf(stream, "Engine: %s\n%s%s", name, conditions, *conditions ? "\n" : "");
    fprintf(stream, "Workers (-j): %d\n\n", (int)field_int(summary->header, "jobs", 1));
    fprintf(stream, "Number of positions in %s: %u\n", suite, summary->results->len);
    print_max_score(stream, summary);
    gint64 seconds = summary->elapsed_ms / 1000;
    fprintf(stream, "Test duration: %02dh:%02dm:%02ds\n", (int)(seconds / 3600),
            (int)(seconds / 60 % 60), (int)(seconds % 60));
}

static void print_score(FILE *stream, const Summary *summary) {
    const Tally *all = &summary->all;
    Interval interval = share_interval(&all->score);
    fprintf(stream, "Score: %.1f%% (95%% interval %.1f to %.1f); a random mover expects %.1f%%\n",
            tally_percent(all), 100 * interval.low, 100 * interval.high,
            100 * share_value(&summary->random_mover));
    if (summary->suite->is_puzzles && all->score.count >= 2)
        fprintf(stream, "Accuracy: %u of %u solved, %.3f (standard error %.3f)\n", all->best,
                summary->results->len, share_value(&all->score), share_standard_error(&all->score));
    if (!isnan(tally_classic_rating(all)))
        fprintf(stream, "STS rating: %.0f\n", tally_classic_rating(all));
    if (all->estimate.known)
        fprintf(stream, "Estimated Elo: %ld (95%% interval %ld to %ld)%s\n",
                lround(all->estimate.elo), lround(all->estimate.low), lround(all->estimate.high),
                all->estimate.extrapolated ? ", extrapolated" : "");
}

static void print_outcomes(FILE *stream, const Summary *summary) {
    const guint *count = summary->outcomes;
    guint unplayed = summary->results->len - count[OUTCOME_MOVE];
    fprintf(stream, "%s: ", summary_player_is_engine(summary) ? "Faults" : "Without a move");
    if (unplayed == 0)
        fputs("none\n", stream);
    else
        fprintf(stream, "%u (%u illegal, %u no answer, %u timeout, %u crash), scored as 0\n",
                unplayed, count[OUTCOME_ILLEGAL], count[OUTCOME_NO_ANSWER], count[OUTCOME_TIMEOUT],
                count[OUTCOME_CRASH]);
    guint to_list = MIN(summary_faults(summary), FAULTS_LISTED);
    for (guint i = 0; to_list > 0; i++) {
        const Answer *answer = summary_result(summary, i)->answer;
        if (answer->outcome == OUTCOME_MOVE)
            continue;
        g_autofree char *line = g_strdup_printf(
            "%s: %s%s%s", summary_result(summary, i)->item.id, outcome_name(answer->outcome),
            answer->detail ? ", " : "", answer->detail ? answer->detail : "");
        g_autofree char *shown = text_excerpt(line, 200);
        fprintf(stream, "  %s\n", shown);
        to_list--;
    }
}

static void print_effort(FILE *stream, const Summary *summary) {
    const Effort *effort = &summary->effort;
    fprintf(stream, "First try: %.1f%%\n", 100 * share_value(&summary->first_try));
    fprintf(stream, "Illegal or unreadable replies: %d of %d (%.1f%%)\n", effort->illegal_tries,
            effort->attempts, 100.0 * effort->illegal_tries / MAX(1, effort->attempts));
    fprintf(stream, "Forced answers: %u\n", summary->forced);
    fprintf(stream,
            "Tokens: %" G_GINT64_FORMAT " in (%" G_GINT64_FORMAT " cached), %" G_GINT64_FORMAT
            " out (%" G_GINT64_FORMAT " reasoning)\n",
            effort->input_tokens, effort->cached_tokens, effort->output_tokens,
            effort->reasoning_tokens);
    fprintf(stream, "Latency: %.2f s a position (median %.2f s)\n", summary->mean_ms / 1000,
            summary->median_ms / 1000);
    if (!isnan(summary_cost(summary)))
        fprintf(stream, "Cost: $%.4f\n", summary_cost(summary));
}

void rating_print_text(FILE *stream, const Summary *summary) {
    print_heading(stream, summary);
    print_score(stream, summary);
    print_outcomes(stream, summary);
    if (summary_player_is(summary, "llm"))
        print_effort(stream, summary);
    g_auto(GStrv) notes = rating_notes(summary);
    for (char **note = notes; *note; note++)
        fprintf(stream, "Note: %s\n", *note);
    theme_tables_print(stream, summary);
    theme_tables_print_ratings(stream, summary);
}

#include "cli/show.h"

#include "render/author/analysis.h"
#include "render/common/json_print.h"
#include "render/compare/comparison.h"
#include "render/compare/history.h"
#include "render/match/match.h"
#include "render/page/page.h"
#include "render/rating/leaderboard.h"
#include "render/rating/rating.h"
#include "render/rating/review.h"

void show_json(json_t *json) {
    json_print(stdout, json, NULL);
}

bool show_file(const char *path, OutputWriter writer, const void *data, GError **error) {
    return !path || output_write(path, writer, data, error);
}

void show_no_answers(const Arguments *arguments, const JobResult *job) {
    if (arguments->json)
        show_json(json_pack("{si,sb,so}", "positions", 0, "complete", !job->halted, "run_file",
                            value_text(job->path)));
}

static bool show_findings(const Arguments *arguments, Diagnosed found,
                          const PlayerSpec *const *players, GError **error) {
    Diagnosis checked = *found.diagnosis;
    found.diagnosis = &checked;
    return !arguments->findings ||
           ((!players || diagnosis_check_again(&checked, players, error)) &&
            output_write(arguments->findings, diagnosed_write_epd, &found, error));
}

bool show_rating(const Arguments *arguments, const Summary *summary, const PlayerSpec *player,
                 GError **error) {
    if (summary->run->repeats.differing)
        g_warning("the engine's answers are not repeatable; see the note in the report");
    if (arguments->json) {
        json_t *json = rating_to_json(summary);
        field_set_text(json, "run_file", summary->run->path);
        show_json(json);
    } else {
        rating_print_text(stdout, summary);
    }
    return show_file(arguments->csv, rating_write_csv, summary->run, error) &&
           show_findings(arguments, rating_diagnosed(summary), (const PlayerSpec *[]){NULL, player},
                         error) &&
           (!arguments->html || page_write(arguments->html, "rating",
                                           rating_page_json(summary, PAGE_MAX_POSITIONS), error));
}

bool show_comparison(const Arguments *arguments, const Comparison *comparison,
                     const PlayerSpec *const *players, GError **error) {
    for (char **warning = comparison->warnings; *warning; warning++)
        g_warning("%s", *warning);
    if (arguments->json)
        comparison_print_json(stdout, comparison);
    else
        comparison_print_text(stdout, comparison);
    return (!arguments->html ||
            page_write(arguments->html, "comparison", comparison_page_json(comparison), error)) &&
           (!arguments->pgn || !comparison->games.match ||
            match_append_pgn(arguments->pgn, comparison->games.match, true, error)) &&
           show_findings(arguments, comparison_diagnosed(comparison), players, error) &&
           show_file(arguments->markdown, comparison_write_markdown, comparison, error) &&
           show_file(arguments->regressions, comparison_write_changes, comparison->regressions,
                     error) &&
           show_file(arguments->improvements, comparison_write_changes, comparison->improvements,
                     error);
}

bool show_leaderboard(const Arguments *arguments, const GPtrArray *rankings, GError **error) {
    if (arguments->json)
        show_json(leaderboard_to_json(rankings));
    else
        leaderboard_print_text(stdout, rankings);
    return show_file(arguments->markdown, leaderboard_write_markdown, rankings, error) &&
           show_file(arguments->csv, leaderboard_write_csv, rankings, error) &&
           (!arguments->html ||
            page_write(arguments->html, "leaderboard", leaderboard_page_json(rankings), error));
}

bool show_history(const Arguments *arguments, const History *history, GError **error) {
    if (arguments->json)
        show_json(history_to_json(history));
    else
        history_print_text(stdout, history);
    return show_file(arguments->markdown, history_write_markdown, history, error) &&
           (!arguments->html ||
            page_write(arguments->html, "history", history_to_json(history), error));
}

static bool write_match_page(const char *path, const MatchSummary *summary, GError **error) {
    json_t *json = match_page_json(summary, error);
    return json && page_write(path, "match", json, error);
}

bool show_match(const Arguments *arguments, const MatchSummary *summary, bool only_new,
                GError **error) {
    if (summary->after_verdict)
        g_message("Left out, because they come after the SPRT's verdict: %u of the games played",
                  summary->after_verdict);
    if (arguments->json)
        show_json(match_to_json(summary));
    else
        match_print_text(stdout, summary);
    if (!summary->games) // the files of an earlier match stay as they are
        return true;
    return (!arguments->html || write_match_page(arguments->html, summary, error)) &&
           show_file(arguments->csv, match_write_csv, summary, error) &&
           (!arguments->pgn || match_append_pgn(arguments->pgn, summary, only_new, error));
}

bool show_review(const Arguments *arguments, const char *path, GError **error) {
    g_autoptr(Review) review = review_load(path, error);
    if (!review)
        return false;
    g_autoptr(json_t) reports = json_array(), pages = json_array();
    if (!arguments->json)
        review_print_head(stdout, review);
    for (guint i = 0, count = review->players->len; i < count; i++) {
        g_autoptr(Summary) summary = summary_new(review_run_of(review, i), NULL, error);
        if (!summary)
            return false;
        if (arguments->json) {
            json_array_append_new(reports, rating_to_json(summary));
        } else {
            review_print_player(stdout, review, summary);
        }
        if (arguments->html)
            json_array_append_new(pages, rating_page_json(summary, PAGE_MAX_POSITIONS / count));
    }
    if (arguments->json) {
        json_t *json = review_to_json(review, json_incref(reports));
        field_set_text(json, "run_file", path);
        show_json(json);
    }
    return !review->players->len ||
           (show_file(arguments->blunders, review_write_blunders, review, error) &&
            (!arguments->html || page_write(arguments->html, "review",
                                            review_to_json(review, json_incref(pages)), error)));
}

void show_analysis(const Arguments *arguments, const AnalysisSummary *summary) {
    if (arguments->json)
        show_json(analysis_to_json(summary));
    else
        analysis_print_text(stdout, summary);
}

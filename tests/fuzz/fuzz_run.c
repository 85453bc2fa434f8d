// A run file of any kind, or a games CSV. Whatever loads must go through every renderer.
#include "../support/fuzz.h"
#include "match/read/sources.h"
#include "render/author/analysis.h"
#include "render/compare/comparison.h"
#include "render/match/match.h"
#include "render/page/page.h"
#include "render/rating/rating.h"
#include "render/rating/review.h"

// Takes over `json`.
static void dump(json_t *json, FILE *sink) {
    g_assert(json_dumpf(json, sink, 0) == 0);
    json_decref(json);
}

static void report_rating(const char *path, FILE *sink) {
    g_autoptr(GPtrArray) runs = rating_runs_load(path, NULL, true, NULL);
    g_autoptr(Summary) summary =
        runs ? summary_new(g_steal_pointer(&runs->pdata[0]), NULL, NULL) : NULL;
    if (!summary)
        return;
    rating_print_text(sink, summary);
    rating_print_transcript(sink, result_at(summary->run->results, 0));
    rating_write_csv(sink, summary->run, NULL);
    rating_write_missed(sink, summary->run, NULL);
    dump(rating_page_json(summary, PAGE_MAX_POSITIONS), sink);
}

static void report_comparison(const char *path, FILE *sink) {
    g_autoptr(Comparison) comparison = comparison_load(path, NULL, &(Rescoring){0}, false, NULL);
    if (!comparison)
        return;
    comparison_print_text(sink, comparison);
    comparison_print_json(sink, comparison);
    dump(comparison_page_json(comparison), sink);
}

static void report_games(const char *path, FILE *sink) {
    g_autoptr(MatchSummary) summary = match_summary_read(path, NULL);
    if (!summary)
        return;
    match_print_text(sink, summary);
    dump(match_to_json(summary), sink);
}

static void report_analysis(const char *path, FILE *sink) {
    g_autoptr(AnalysisSummary) summary = analysis_summary_load(path, NULL);
    if (!summary)
        return;
    analysis_print_text(sink, summary);
    dump(analysis_to_json(summary), sink);
}

static void report_review(const char *path, FILE *sink) {
    g_autoptr(Review) review = review_load(path, NULL);
    if (!review)
        return;
    review_write_blunders(sink, review, NULL);
    for (guint i = 0; i < review->players->len; i++) {
        g_autoptr(Summary) summary = summary_new(review_run_of(review, i), NULL, NULL);
        rating_print_text(sink, summary);
        dump(rating_page_json(summary, PAGE_MAX_POSITIONS), sink);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = fuzz_path(data, size);
    FILE *sink = fopen("/dev/null", "we");
    report_rating(path, sink);
    report_comparison(path, sink);
    report_games(path, sink);
    report_analysis(path, sink);
    report_review(path, sink);
    fclose(sink);
    return 0;
}

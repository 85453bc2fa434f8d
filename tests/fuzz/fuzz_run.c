// A run file of any kind, or a games CSV. Whatever loads must go through every renderer.
#include "../support/fuzz.h"
#include "report/analysis.h"
#include "report/comparison.h"
#include "report/match_json.h"
#include "report/match_text.h"
#include "report/page.h"
#include "report/rating.h"

static void report_rating(const char *path, FILE *sink) {
    g_autoptr(Summary) summary = summary_load(path, 0, true, NULL);
    if (!summary)
        return;
    rating_print_text(sink, summary);
    rating_print_transcript(sink, summary_result(summary, 0));
    rating_write_csv(sink, summary, NULL);
    rating_write_missed(sink, summary, NULL);
    g_autoptr(json_t) page = page_rating_json(summary);
    g_assert(json_dumpf(page, sink, 0) == 0);

    Summary *second = summary_load(path, 1, false, NULL);
    g_autoptr(Comparison) comparison =
        second ? comparison_new(g_steal_pointer(&summary), second, true, NULL) : NULL;
    g_autoptr(json_t) report = comparison ? comparison_to_json(comparison) : NULL;
    if (report)
        comparison_print_text(sink, report);
}

static void report_games(const char *path, FILE *sink) {
    g_autoptr(MatchSummary) summary = match_summary_read(path, NULL);
    if (!summary)
        return;
    match_text(sink, summary);
    g_autoptr(json_t) report = match_json(summary);
    g_assert(json_dumpf(report, sink, 0) == 0);
}

static void report_analysis(const char *path, FILE *sink) {
    g_autoptr(AnalysisReport) analysis = analysis_report_load(path, NULL);
    if (!analysis)
        return;
    analysis_report_print(sink, analysis);
    g_autoptr(json_t) report = analysis_report_to_json(analysis);
    g_assert(json_dumpf(report, sink, 0) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = fuzz_path(data, size);
    FILE *sink = fopen("/dev/null", "we");
    report_rating(path, sink);
    report_games(path, sink);
    report_analysis(path, sink);
    fclose(sink);
    return 0;
}

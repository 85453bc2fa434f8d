#include "cli/match_result.h"

#include "cli/show.h"
#include "cli/status.h"
#include "render/match/match.h"

// Without a game, the files of an earlier match stay as they are.
static bool show(const Arguments *arguments, const MatchSummary *summary, bool only_new,
                 GError **error) {
    Arguments replaced = *arguments;
    if (!summary->games)
        replaced.csv = replaced.html = NULL;
    return show_match(&replaced, summary, error) &&
           (!arguments->pgn || !summary->games ||
            match_append_pgn(arguments->pgn, summary, only_new, error));
}

static Status judge_gate(const MatchSummary *summary) {
    SprtVerdict verdict = summary->sprt->verdict;
    if (verdict == SPRT_UNDECIDED && !summary->is_exhausted &&
        summary->games + summary->repeats < summary->planned) {
        g_message("An incomplete match cannot pass --sprt-gate; finish it with --resume");
        return STATUS_FAULTS;
    }
    if (summary->fault_count)
        return STATUS_FAULTS;
    return verdict == SPRT_ACCEPTS_H1 ? STATUS_DONE : STATUS_GATE_FAILED;
}

Status match_result(const Arguments *arguments, const MatchSummary *summary, const JobResult *job,
                    bool is_gate, GError **error) {
    bool is_shown = summary && show(arguments, summary, !job || arguments->job.resume, error);
    Status status = status_of_job(job, summary && summary->fault_count > 0);
    if (!is_shown)
        return STATUS_OF_ERROR;
    return status == STATUS_DONE && is_gate ? judge_gate(summary) : status;
}

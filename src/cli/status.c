#include "cli/status.h"

#include "cli/console.h"
#include "cli/show.h"
#include "os/command.h"

#include <math.h>

Status status_of_job(const JobResult *job, bool had_faults) {
    fflush(stdout);
    if (!job || !job->halted)
        return job && had_faults ? STATUS_FAULTS : STATUS_DONE;
    bool interrupted = error_is(job->halted, ERROR_INTERRUPTED);
    if (!interrupted)
        console_error(job->halted->message);
    // The same command would only be refused again.
    if (error_is(job->halted, ERROR_INPUT))
        return STATUS_BAD_INPUT;
    g_autofree char *path = command_quote(job->path);
    g_message("%s with %u done and %u to do. To go on, repeat the command with --out %s --resume",
              interrupted ? "Interrupted" : "Stopped", job->done, job->missing, path);
    return interrupted ? STATUS_INTERRUPTED : STATUS_FAULTS;
}

// Only a whole run without faults is evidence, whether it is live or stored.
static bool can_judge(const char *gate, bool is_complete, guint faults) {
    if (!is_complete)
        g_message("An incomplete run cannot pass --%s; finish it with --resume", gate);
    else if (faults)
        g_message("A run with faults cannot pass --%s", gate);
    return is_complete && !faults;
}

Status status_of_rating(const Arguments *arguments, const Summary *summary, const JobResult *job) {
    if (isnan(arguments->fail_under) || (job && job->halted))
        return status_of_job(job, summary->faults > 0);
    fflush(stdout);
    if (!can_judge("fail-under", summary->is_complete, summary->faults))
        return STATUS_FAULTS;
    if (summary->score.percent.value >= arguments->fail_under)
        return STATUS_DONE;
    g_message("The score, %.2f%%, is below --fail-under %g", summary->score.percent.value,
              arguments->fail_under);
    return STATUS_GATE_FAILED;
}

static Status status_of_comparison(const Arguments *arguments, const Comparison *comparison,
                                   const JobResult *job) {
    const Summary *first = comparison->sides[0], *second = comparison->sides[1];
    // A stored baseline's faults are not this run's, but they would hide a regression from the
    // gate.
    if (!arguments->fail_on_regression || (job && job->halted))
        return status_of_job(job,
                             second->faults || (first->run->plan.is_comparison && first->faults));
    fflush(stdout);
    if (!can_judge("fail-on-regression", comparison->is_complete, first->faults + second->faults))
        return STATUS_FAULTS;
    if (comparison->difference.verdict != PAIRED_WORSE)
        return STATUS_DONE;
    g_message("The second player is worse, which fails --fail-on-regression");
    return STATUS_GATE_FAILED;
}

Status conclude_comparison(const Arguments *arguments, const Comparison *comparison,
                           const JobResult *job, GError **error) {
    if (!comparison)
        return STATUS_OF_ERROR;
    bool is_shown = show_comparison(arguments, comparison, error);
    Status status = status_of_comparison(arguments, comparison, job);
    return is_shown ? status : STATUS_OF_ERROR;
}

static Status judge_sprt_gate(const MatchSummary *summary) {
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

Status conclude_match(const Arguments *arguments, const MatchSummary *summary, const JobResult *job,
                      bool is_gate, GError **error) {
    bool is_shown = summary && show_match(arguments, summary, !job || arguments->job.resume, error);
    Status status = status_of_job(job, summary && summary->fault_count > 0);
    if (!is_shown)
        return STATUS_OF_ERROR;
    return status == STATUS_DONE && is_gate ? judge_sprt_gate(summary) : status;
}

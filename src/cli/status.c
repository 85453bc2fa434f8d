#include "cli/status.h"

#include "cli/console.h"
#include "os/command.h"

#include <math.h>

Status status_of_job(const JobResult *job, bool had_faults) {
    fflush(stdout);
    if (!job || !job->halted)
        return job && had_faults ? STATUS_FAULTS : STATUS_DONE;
    bool interrupted = error_is(job->halted, ERROR_INTERRUPTED);
    if (!interrupted)
        console_error(job->halted->message);
    g_autofree char *path = command_quote(job->path);
    g_message("%s with %u done and %u to do. To go on, repeat the command with --out %s --resume",
              interrupted ? "Interrupted" : "Stopped", job->done, job->missing, path);
    return interrupted ? STATUS_INTERRUPTED : STATUS_FAULTS;
}

static Status incomplete(const char *gate) {
    g_message("An incomplete run cannot pass --%s; finish it with --resume", gate);
    return STATUS_FAULTS;
}

Status status_of_rating(const Arguments *arguments, const Summary *summary, const JobResult *job) {
    Status status = status_of_job(job, summary->faults > 0);
    if (status != STATUS_DONE || isnan(arguments->fail_under))
        return status;
    if (!summary->is_complete)
        return incomplete("fail-under");
    if (summary->score.percent >= arguments->fail_under)
        return STATUS_DONE;
    g_message("The score, %.2f%%, is below --fail-under %g", summary->score.percent,
              arguments->fail_under);
    return STATUS_GATE_FAILED;
}

Status status_of_comparison(const Arguments *arguments, const Comparison *comparison,
                            const JobResult *job) {
    // A stored baseline's faults are not this run's.
    const Summary *first = comparison->sides[0];
    guint faults =
        comparison->sides[1]->faults + (first->run->plan.is_comparison ? first->faults : 0);
    Status status = status_of_job(job, faults > 0);
    if (status != STATUS_DONE || !arguments->fail_on_regression)
        return status;
    if (!comparison->is_complete)
        return incomplete("fail-on-regression");
    if (comparison->difference.verdict != PAIRED_WORSE)
        return STATUS_DONE;
    g_message("The second player is worse, which fails --fail-on-regression");
    return STATUS_GATE_FAILED;
}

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

Status status_of_step(const Arguments *arguments, const JobResult *step) {
    JobResult whole = *step;
    whole.path = (char *)arguments->job.path;
    return status_of_job(&whole, false);
}

// Only a whole run without faults is evidence, whether it is live or stored.
static bool can_judge(const Arguments *arguments, const char *own_gate, bool is_complete,
                      guint faults) {
    const char *gate = arguments->fail_on ? "fail-on" : own_gate;
    fflush(stdout);
    if (!is_complete)
        g_message("An incomplete run cannot pass --%s; finish it with --resume", gate);
    else if (faults)
        g_message("A run with faults cannot pass --%s", gate);
    return is_complete && !faults;
}

bool status_check_gates(const Arguments *arguments, GError **error) {
    const char *id = arguments->fail_on;
    if (!id || concept_from_id(id) >= 0 || defect_from_id(id) < DEFECT_COUNT)
        return true;
    g_autoptr(GString) ids = g_string_new(NULL);
    for (int i = 0; i < CONCEPT_COUNT + DEFECT_COUNT; i++)
        g_string_append_printf(ids, "%s%s", i ? ", " : "",
                               i < CONCEPT_COUNT ? concept_id(i) : defect_id(i - CONCEPT_COUNT));
    return refuse(error, ERROR_INPUT, "--fail-on takes one of %s", ids->str);
}

bool status_check_suite(const Arguments *arguments, const Suite *suite, GError **error) {
    return isnan(suite->has_values ? arguments->fail_under : arguments->fail_over) ||
           refuse(error, ERROR_INPUT,
                  suite->has_values ? "%s gives a loss, and no score for --fail-under; use "
                                      "--fail-over PERCENT, or name another suite with -f"
                                    : "%s gives a score, and no loss for --fail-over; use "
                                      "--fail-under PERCENT, or -f all-moves",
                  suite->name);
}

static Status judge_finding(const char *id, const Diagnosis *diagnosis, const Defects *defects) {
    if (!id)
        return STATUS_DONE;
    DefectKind kind = defect_from_id(id);
    int concept = concept_from_id(id);
    bool is_found = kind < DEFECT_COUNT && defects->of[kind].cases;
    bool is_tested = kind < DEFECT_COUNT && !defects->of[kind].is_unknown;
    for (const ConceptDifference *found = diagnosis->concepts;
         found < diagnosis->concepts + CONCEPT_COUNT; found++) {
        if (found->concept != concept)
            continue;
        is_found = found->verdict;
        is_tested = found->weight.unit ||
                    (!diagnosis->is_of_one_player && !preference_is_untested(&found->preference));
    }
    if (is_found || !is_tested)
        g_message(is_found ? "The finding %s fails --fail-on"
                           : "This run cannot judge %s, so it cannot pass --fail-on",
                  id);
    return is_found ? STATUS_GATE_FAILED : is_tested ? STATUS_DONE : STATUS_FAULTS;
}

Status status_of_rating(const Arguments *arguments, const Summary *summary, const JobResult *job) {
    bool by_loss = summary->score.has_values;
    const char *gate = by_loss ? "fail-over" : "fail-under";
    double bound = by_loss ? arguments->fail_over : arguments->fail_under,
           figure = summary->score.headline.value;
    if ((isnan(bound) && !arguments->fail_on) || (job && job->halted))
        return status_of_job(job, summary->faults > 0);
    if (!can_judge(arguments, gate, summary->is_complete, summary->faults))
        return STATUS_FAULTS;
    if (by_loss ? figure > bound : figure < bound) {
        g_message(by_loss ? "The loss, %.2f%%, is above --%s %g"
                          : "The score, %.2f%%, is below --%s %g",
                  figure, gate, bound);
        return STATUS_GATE_FAILED;
    }
    return judge_finding(arguments->fail_on, &summary->diagnosis, &summary->defects);
}

static Status status_of_comparison(const Arguments *arguments, const Comparison *comparison,
                                   const JobResult *job) {
    const Summary *first = comparison->sides[0], *second = comparison->sides[1];
    guint faults =
        second->faults + (comparison->games.match ? comparison->games.match->fault_count : 0);
    // A stored baseline's faults are not this run's, but they would hide a regression from the
    // gate.
    if ((!arguments->fail_on_regression && !arguments->fail_on) || (job && job->halted))
        return status_of_job(job, faults || (first->run->plan.is_comparison && first->faults));
    if (!can_judge(arguments, "fail-on-regression", comparison->is_complete,
                   first->faults + faults))
        return STATUS_FAULTS;
    if (arguments->fail_on_regression && comparison_regression(comparison)) {
        g_message("The second player %s, which fails --fail-on-regression",
                  comparison_regression(comparison));
        return STATUS_GATE_FAILED;
    }
    return judge_finding(arguments->fail_on, &comparison->diagnosis, &second->defects);
}

Status conclude_comparison(const Arguments *arguments, const Comparison *comparison,
                           const PlayerSpec *const *players, const JobResult *job, GError **error) {
    if (!comparison)
        return STATUS_OF_ERROR;
    bool is_shown =
        show_comparison(arguments, comparison, job && job->halted ? NULL : players, error);
    Status status = status_of_comparison(arguments, comparison, job);
    return is_shown ? status : STATUS_OF_ERROR;
}

static Status judge_sprt_gate(const MatchSummary *summary) {
    if (!match_summary_sprt_is_over(summary)) {
        g_message("An incomplete match cannot pass --sprt-gate; finish it with --resume");
        return STATUS_FAULTS;
    }
    if (summary->fault_count)
        return STATUS_FAULTS;
    return summary->sprt->verdict == SPRT_ACCEPTS_H1 ? STATUS_DONE : STATUS_GATE_FAILED;
}

Status conclude_match(const Arguments *arguments, const MatchSummary *summary, const JobResult *job,
                      bool is_gate, GError **error) {
    bool is_shown = summary && show_match(arguments, summary, !job || arguments->job.resume, error);
    Status status = status_of_job(job, summary && summary->fault_count > 0);
    if (!is_shown)
        return STATUS_OF_ERROR;
    return status == STATUS_DONE && is_gate ? judge_sprt_gate(summary) : status;
}

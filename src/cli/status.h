// The exit status of a run, with what the user must know of it on stderr. `job` is the one that has
// just ended, or NULL for a stored run.
#pragma once

#include "cli/command.h"
#include "compare/comparison.h"
#include "match/summary.h"

// Says why a run is incomplete and how to go on.
Status status_of_job(const JobResult *job, bool had_faults);

// The same for a job in the work folder, which is what --resume takes up.
Status status_of_step(const Arguments *arguments, const JobResult *step);
// Before anything is run: fails unless --fail-on names a finding.
bool status_check_gates(const Arguments *arguments, GError **error);
// Fails when a gate asks for a figure that the suite does not give.
bool status_check_suite(const Arguments *arguments, const Suite *suite, GError **error);
// This also judges --fail-under, --fail-over and --fail-on.
Status status_of_rating(const Arguments *arguments, const Summary *summary, const JobResult *job);

// These show the report first, and judge --fail-on-regression or, with `is_gate`, --sprt-gate. They
// take NULL for a report that could not be made.
Status conclude_comparison(const Arguments *arguments, const Comparison *comparison,
                           const PlayerSpec *const *players, const JobResult *job, GError **error);
Status conclude_match(const Arguments *arguments, const MatchSummary *summary, const JobResult *job,
                      bool is_gate, GError **error);

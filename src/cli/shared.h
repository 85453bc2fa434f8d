// Options that several commands share, and what is made from them.
#pragma once

#include "cli/command.h"
#include "run/job.h"
#include "suite/load.h"

extern const Option suite_options[];     // -f, --maxpoint, --skip-bad
extern const Option selection_options[]; // --limit, --filter
extern const Option seed_options[];      // --seed
extern const Option job_options[];       // -j, --out, --resume, --shard
extern const Option budget_options[];    // --max-total-tokens
extern const Option json_options[];      // --json

// The strings of a repeatable option: a NULL-terminated array, freed with g_strfreev.
char **shared_list(const Arguments *arguments, const char *name);
guint64 shared_seed(const Arguments *arguments);

// The suite that -f names, or the built-in one, after --limit and --filter.
Suite *shared_suite(const Arguments *arguments, GError **error);
// The same, where a position needs no solution and --maxpoint is not about this suite.
Suite *shared_positions(const Arguments *arguments, GError **error);
// The PlayerSpec of each -e, of which there must be from `least` to `most`.
GPtrArray *shared_players(const Arguments *arguments, guint least, guint most, GError **error);
bool shared_job_options(const Arguments *arguments, JobOptions *options, GError **error);

// Says on stderr why a run is incomplete and how to go on, and gives the exit status.
Status shared_job_status(const JobResult *result, bool had_faults);
// The same for a run that has no answer to report.
Status shared_no_answers(const Arguments *arguments, const JobResult *result);
// Says that the option `gate` cannot judge an incomplete run.
Status shared_incomplete(const char *gate);

// Prints a result on stdout; takes over `json`.
void shared_print_json(json_t *json);

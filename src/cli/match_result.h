// The end of `match`, and of `report` on games: the report, the further files and the exit status.
#pragma once

#include "cli/command.h"
#include "match/summary.h"

// `job` is NULL for stored games. `is_gate` stands for --sprt-gate.
Status match_result(const Arguments *arguments, const MatchSummary *summary, const JobResult *job,
                    bool is_gate, GError **error);

// How `rate` and `report` put out a rating summary.
#pragma once

#include "cli/command.h"
#include "report/summary.h"

extern const Option rating_output_options[]; // --csv, --fail-under, …

#define CALIBRATION_OPTION                                                                         \
    { "calibration", OPTION_TEXT, "FILE", "estimate Elo with this file from calibrate" }

// Before a run: fails when --calibration is unreadable or for another suite.
bool rating_check_calibration(const Arguments *arguments, const Suite *suite, GError **error);
// Applies --calibration, if it was given.
bool rating_calibrate(const Arguments *arguments, Summary *summary, GError **error);

// One player's summary of a stored run, after -f and --calibration.
Summary *rating_load(const Arguments *arguments, const char *path, guint player, GError **error);

// Prints the report as text or JSON and writes the files that were asked for. `run_path` is named
// in the JSON, and the text is also appended to `append_to` unless that is NULL.
bool rating_output(const Arguments *arguments, const Summary *summary, const char *run_path,
                   const char *append_to, GError **error);
// STATUS_GATE_FAILED, with a message, when the score is below --fail-under.
Status rating_gate(const Arguments *arguments, const Summary *summary);

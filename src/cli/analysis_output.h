// How `analyze` and `report` put out a run of kind "analyze".
#pragma once

#include "cli/command.h"

// Prints the lines as text or JSON, and fills --csv-dir when it was given.
bool analysis_output(const Arguments *arguments, const char *run_path, GError **error);

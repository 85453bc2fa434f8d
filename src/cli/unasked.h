// What `rate` and `compare` can do in place of asking their players.
#pragma once

#include "cli/command.h"
#include "rating/run/rate.h"

// --dry-run.
Status unasked_forecast(const Arguments *arguments, const RateSettings *settings, GError **error);
// --export-prompts and --export-batch. Either path may be NULL. A dry run writes neither.
Status unasked_export(const Arguments *arguments, const RateSettings *settings,
                      const char *prompts_path, const char *batch_path, GError **error);

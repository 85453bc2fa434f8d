// What `rate` and `compare` can do in place of asking their players.
#pragma once

#include "cli/command.h"
#include "rating/run/rate.h"

// Shows the forecast for --dry-run, and else exports the requests. Either path may be NULL.
Status dry_run(const Arguments *arguments, const RateSettings *settings, const char *prompts_path,
               const char *batch_path, GError **error);

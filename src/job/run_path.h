// Where a run goes when --out is not given.
#pragma once

#include "job/header.h"

#define RUN_FOLDER "sts-runs"

// A new name in RUN_FOLDER or, with `resume`, the newest file there that describes the same run as
// `header`. Newly allocated.
char *run_path_default(const RunHeader *header, bool resume, GError **error);
// The newest run of that kind there, or NULL.
char *run_path_newest(const char *kind);

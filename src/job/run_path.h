// Where a run's file goes when --out does not say. The paths are newly allocated.
#pragma once

#include "job/resume.h"

#define RUN_FOLDER "sts-runs"

// A new name in RUN_FOLDER, which is made if need be.
char *run_path_new(const char *kind, GError **error);
// The newest file there that is of the same run, or else of one that can grow into it.
char *run_path_to_resume(const RunHeader *header, const Growth *growth, GError **error);
// The newest run of that kind there whose header fits, or NULL.
typedef bool (*HeaderTest)(const RunHeader *stored, const void *data);
char *run_path_newest(const char *kind, HeaderTest fits, const void *data);

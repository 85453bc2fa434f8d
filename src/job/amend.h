// Rewrites a run file for a run that has grown. The file changes whole or not at all.
#pragma once

#include "job/header.h"

typedef struct {
    const RunHeader *header;
    guint (*renumber)(guint task, const void *data); // a stored task's number under that header
    const void *data;
} Amendment;

bool run_file_amend(const char *path, const Amendment *amendment, GError **error);

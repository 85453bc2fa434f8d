// Starts a program inside a job object, with three given handles and no others.
#pragma once

#include "os/windows/wide.h"

// `ends` become its stdin, stdout and stderr. Returns the process, or NULL with GetLastError set.
HANDLE launch(char **argv, const char *folder, char **environment, HANDLE job, HANDLE ends[3]);

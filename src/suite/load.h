// Opens suites by name or path, whatever their format, and selects positions from them.
#pragma once

#include "base/text_file.h"
#include "suite/findings.h"
#include "suite/suite.h"

// `sources` is a NULL-terminated list of paths and catalogue names, read as one suite. A published
// file is downloaded when needed. The result has at least one position.
Suite *suite_load(const char *const *sources, const SuiteRequest *request, GError **error);

// The text of one source.
TextFile *suite_open(const char *source, GError **error);
// The files that loading `source` may read. Freed with g_strfreev.
char **suite_files_of(const char *source);

// The whole published suite `name`, without warnings about its known oddities. It is looked for
// beside the file `near` (may be NULL) and in the folder above, then in the cache, then downloaded.
Suite *suite_load_published(const char *name, const char *near, GError **error);

// Reads one file as far as it can, for `check`: every fault and oddity of a line goes to
// `findings`, and the result may be empty. NULL only when the file cannot be read at all.
Suite *suite_inspect(TextFile *file, Findings *findings, GError **error);

// Who is who in several files of games. The players of run files are known by their whole identity,
// and those of PGN and CSV by their names.
#pragma once

#include "job/header.h"

typedef struct Roster Roster;

// `paths` is NULL-terminated.
Roster *roster_new(const char *const *paths);
void roster_free(Roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roster, roster_free)

// That of a run file, with the names that its players have among all; else NULL. Borrowed.
const RunHeader *roster_header(const Roster *roster, guint file);
// The same for a name in PGN or CSV. NULL when run files have different players of that name.
const char *roster_name(const Roster *roster, const char *name);

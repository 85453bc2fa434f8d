// What each system does for process.c: a child and its pipes, as bytes.
#pragma once

#include "base/cancel.h"

typedef struct Child Child;

enum { CHILD_OUTPUTS = 2, CHILD_READ_BYTES = 16384 }; // stdout, stderr

typedef struct {
    bool has_ended;
    int code;
    const char *cause; // the name of a crash; NULL after an ordinary exit
} ChildExit;

Child *child_spawn(char **argv, const char *folder, char **environment, GError **error);
// Also kills what the child started, and frees `child`.
void child_kill(Child *child);

// The bytes that it took by `deadline`; negative when its input is closed.
gssize child_write(Child *child, const char *text, size_t length, gint64 deadline);
void child_close_input(Child *child);
bool child_closed_its_input(const Child *child);

// Marks the outputs that can be read without waiting. False when only the time ran out.
bool child_wait(Child *child, GCancellable *cancel, int milliseconds, bool is_ready[CHILD_OUTPUTS]);
// Adds what a ready output holds to `buffer`. False at its end, after which it is never ready.
bool child_read(Child *child, int output, GString *buffer);

ChildExit child_exit(const Child *child);
// See process_programs.
void child_list_programs(const Child *child, GPtrArray *paths);

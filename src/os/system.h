// The small things that each system does in its own way, for the portable files of this folder.
// Failures leave their cause in errno.
#pragma once

#include "base/cancel.h"

#include <stdio.h>

// The words of a command, as the system's shell splits it. NULL if it cannot. Freed with
// g_strfreev.
char **system_split(const char *command);
// The folder where the system keeps games; NULL where it has none.
extern const char *const system_games_folder;

// Reads from the standard input. 0 at its end, and when `cancel` fires.
size_t system_read_input(char *buffer, size_t size, GCancellable *cancel);

// Names an existing file, or for NULL that behind `descriptor` (0 to 2), by device and number. NULL
// if there is no such file. Newly allocated.
char *system_file_number(const char *path, int descriptor);
// The same text for all spellings of a file's name. Newly allocated.
char *system_plain_name(const char *name);

struct LockedFile {
    int descriptor; // -1 after locked_file_give_way has closed it
};

// A descriptor for appending; see locked_file_open. Negative on failure.
int system_open_locked(const char *path, bool must_be_new);
// Whether another file can be renamed onto one that is open.
extern const bool system_replaces_open_files;

// Pipes count as devices.
bool system_is_device(const char *path);
// The file that `path` leads to through links, or else `path`. Newly allocated.
char *system_real_path(const char *path);
// Fills in the XXXXXX of `temporary` and opens it, fit to take the place of `target`.
int system_create_like(char *temporary, const char *target);

bool system_takes_escapes(FILE *stream);

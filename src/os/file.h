// What files need beyond C and GLib: identity, large offsets, and locked appending.
#pragma once

#include "base/error.h"

#include <stdio.h>

// The same text for every name of one file, whether it exists or is still to be made. NULL stands
// for the standard input. Newly allocated.
char *file_identity(const char *path);
// False, with errno set, when the file cannot be opened for reading.
bool file_is_readable(const char *path);
// False for a pipe.
bool file_seek(FILE *stream, gint64 offset);

// A file that this process alone appends to, without a buffer. Failures leave their cause in errno.
typedef struct LockedFile LockedFile;

// Creates the file if need be. Fails with EEXIST when it `must_be_new` and is not, and with EBUSY
// while another process has it.
LockedFile *locked_file_open(const char *path, bool must_be_new);
// Lets another file be renamed onto this one, which can then only be closed. Where that takes
// giving up the lock, the rename fails if another process has taken it meanwhile.
void locked_file_give_way(LockedFile *file);
void locked_file_close(LockedFile *file);
bool locked_file_append(LockedFile *file, const char *bytes, size_t length);
bool locked_file_truncate(LockedFile *file, gint64 size);
// Waits until the disk has what was appended.
bool locked_file_sync(LockedFile *file);

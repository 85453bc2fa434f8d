#include "os/file.h"

#include "os/system.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

enum { LOCK_TRIES = 25, LOCK_PAUSE_US = 20000, MAX_LINKS = 40 };

static char *identity_within(const char *path, int links_left) {
    char *number = system_file_number(path, STDIN_FILENO);
    if (number)
        return number;
    if (!path || links_left == 0)
        return g_strdup(path ? path : "");
    // Writing to a link whose target is missing makes that target.
    g_autofree char *folder = g_path_get_dirname(path), *target = g_file_read_link(path, NULL);
    if (target) {
        g_autofree char *next =
            g_build_filename(g_path_is_absolute(target) ? "" : folder, target, NULL);
        return identity_within(next, links_left - 1);
    }
    g_autofree char *spelt = g_path_get_basename(path), *name = system_plain_name(spelt),
                    *above = identity_within(folder, links_left - 1);
    return g_str_equal(name, ".") ? g_steal_pointer(&above) : g_strconcat(above, "/", name, NULL);
}

char *file_identity(const char *path) {
    return identity_within(path, MAX_LINKS);
}

bool file_is_readable(const char *path) {
    return g_access(path, R_OK) == 0;
}

LockedFile *locked_file_open(const char *path, bool must_be_new) {
    LockedFile file = {system_open_locked(path, must_be_new)};
    // A killed run can hold its lock a moment longer, through a child that is about to become an
    // engine.
    for (int tries = 1; file.descriptor < 0 && errno == EBUSY && tries < LOCK_TRIES; tries++) {
        g_usleep(LOCK_PAUSE_US);
        file.descriptor = system_open_locked(path, must_be_new);
    }
    return file.descriptor < 0 ? NULL : g_memdup2(&file, sizeof file);
}

void locked_file_give_way(LockedFile *file) {
    if (system_replaces_open_files)
        return;
    close(file->descriptor);
    file->descriptor = -1;
}

void locked_file_close(LockedFile *file) {
    if (file->descriptor >= 0)
        close(file->descriptor);
    g_free(file);
}

bool locked_file_append(LockedFile *file, const char *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t written = write(file->descriptor, bytes + done, length - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(written, 0);
    }
    return true;
}

bool locked_file_sync(LockedFile *file) {
    return g_fsync(file->descriptor) == 0;
}

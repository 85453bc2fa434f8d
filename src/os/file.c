#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <sys/file.h>
#include <sys/stat.h>

enum { LOCK_TRIES = 25, LOCK_PAUSE_US = 20000, MAX_LINKS = 40 };

struct LockedFile {
    int descriptor;
};

static char *identity_within(const char *path, int links_left) {
    struct stat status;
    if ((path ? stat(path, &status) : fstat(STDIN_FILENO, &status)) == 0)
        return g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    if (!path || links_left == 0)
        return g_strdup(path ? path : "");
    // Writing to a link whose target is missing makes that target.
    g_autofree char *folder = g_path_get_dirname(path), *target = g_file_read_link(path, NULL);
    if (target) {
        g_autofree char *next =
            g_build_filename(g_path_is_absolute(target) ? "" : folder, target, NULL);
        return identity_within(next, links_left - 1);
    }
    g_autofree char *name = g_path_get_basename(path),
                    *above = identity_within(folder, links_left - 1);
    return g_str_equal(name, ".") ? g_steal_pointer(&above) : g_strconcat(above, "/", name, NULL);
}

char *file_identity(const char *path) {
    return identity_within(path, MAX_LINKS);
}

bool file_is_readable(const char *path) {
    return access(path, R_OK) == 0;
}

bool file_seek(FILE *stream, gint64 offset) {
    return fseeko(stream, offset, SEEK_SET) == 0;
}

// Whoever held the lock may have put another file in this one's place.
static bool is_replaced(int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) == 0 && status.st_nlink == 0;
}

LockedFile *locked_file_open(const char *path, bool must_be_new) {
    int flags = O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC | (must_be_new ? O_EXCL : 0);
    LockedFile file = {open(path, flags, 0666)};
    if (file.descriptor < 0)
        return NULL;
    // Some cluster file systems have no locks; only a held lock is a reason to stop. A killed run
    // can hold its own a moment longer, through a child that is about to become an engine.
    for (int tries = 0; tries < LOCK_TRIES && !is_replaced(file.descriptor); tries++) {
        if (flock(file.descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            return g_memdup2(&file, sizeof file);
        g_usleep(LOCK_PAUSE_US);
    }
    close(file.descriptor);
    errno = EBUSY;
    return NULL;
}

void locked_file_close(LockedFile *file) {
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

bool locked_file_truncate(LockedFile *file, gint64 size) {
    return ftruncate(file->descriptor, size) == 0;
}

bool locked_file_sync(LockedFile *file) {
    return g_fsync(file->descriptor) == 0;
}

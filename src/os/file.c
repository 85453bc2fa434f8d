#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

enum { LOCK_TRIES = 25, LOCK_PAUSE_US = 20000 };

struct LockedFile {
    int descriptor;
};

char *file_identity(const char *path) {
    char *existing = realpath(path, NULL);
    if (existing)
        return existing;
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    return g_build_filename(real_folder ? real_folder : folder, name, NULL);
}

bool file_is_readable(const char *path) {
    return access(path, R_OK) == 0;
}

bool file_seek(FILE *stream, gint64 offset) {
    return fseeko(stream, offset, SEEK_SET) == 0;
}

LockedFile *locked_file_open(const char *path, bool must_be_new) {
    int flags = O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC | (must_be_new ? O_EXCL : 0);
    LockedFile file = {open(path, flags, 0666)};
    if (file.descriptor < 0)
        return NULL;
    // Some cluster file systems have no locks; only a held lock is a reason to stop. A killed run
    // can hold its own a moment longer, through a child that is about to become an engine.
    for (int tries = 0; tries < LOCK_TRIES; tries++) {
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

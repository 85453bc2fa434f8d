// Identity, locks, streams and temporary files.
#include "os/file.h"
#include "os/system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

char *system_file_number(const char *path, int descriptor) {
    struct stat status;
    return (path ? stat(path, &status) : fstat(descriptor, &status)) == 0
               ? g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)
               : NULL;
}

char *system_plain_name(const char *name) {
    return g_strdup(name);
}

bool file_seek(FILE *stream, gint64 offset) {
    return fseeko(stream, offset, SEEK_SET) == 0;
}

// Whoever held the lock may have put another file in this one's place.
static bool is_replaced(int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) == 0 && status.st_nlink == 0;
}

int system_open_locked(const char *path, bool must_be_new) {
    int flags = O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC | (must_be_new ? O_EXCL : 0);
    int descriptor = open(path, flags, 0666);
    if (descriptor < 0)
        return -1;
    // Some cluster file systems have no locks; only a held lock is a reason to stop.
    if ((flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
        !is_replaced(descriptor))
        return descriptor;
    close(descriptor);
    errno = EBUSY;
    return -1;
}

bool locked_file_truncate(LockedFile *file, gint64 size) {
    return ftruncate(file->descriptor, size) == 0;
}

const bool system_replaces_open_files = true;

bool system_is_device(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

char *system_real_path(const char *path) {
    char *resolved = realpath(path, NULL);
    return resolved ? resolved : g_strdup(path);
}

int system_create_like(char *temporary, const char *target) {
    int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    struct stat old;
    if (descriptor >= 0 && stat(target, &old) == 0)
        fchmod(descriptor, old.st_mode & 0777);
    return descriptor;
}

// Identity, locks, streams and temporary files. The program and its libraries share one C runtime,
// so a descriptor or a FILE may pass between them.
#include "os/file.h"
#include "os/system.h"
#include "os/windows/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <io.h>
#include <share.h>
#include <stdlib.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, MAX_LONG_PATH = 32768 };

static HANDLE open_existing(const char *path, DWORD access) {
    g_autofree wchar_t *name = wide(path);
    return CreateFileW(name, access, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS,
                       NULL);
}

static char *number_of(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION facts;
    return GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &facts)
               ? g_strdup_printf("%lu:%lu:%lu", facts.dwVolumeSerialNumber, facts.nFileIndexHigh,
                                 facts.nFileIndexLow)
               : NULL;
}

char *system_file_number(const char *path, int descriptor) {
    if (!path)
        return number_of(GetStdHandle(STD_INPUT_HANDLE - (DWORD)descriptor)); // -10, -11 and -12
    HANDLE file = open_existing(path, FILE_READ_ATTRIBUTES);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    char *number = number_of(file);
    CloseHandle(file);
    return number;
}

char *system_plain_name(const char *name) {
    return g_utf8_strup(name, -1);
}

bool file_seek(FILE *stream, gint64 offset) {
    return _fseeki64(stream, offset, SEEK_SET) == 0;
}

int system_open_locked(const char *path, bool must_be_new) {
    g_autofree wchar_t *name = wide(path);
    int flags = _O_RDWR | _O_APPEND | _O_CREAT | _O_BINARY | (must_be_new ? _O_EXCL : 0);
    int descriptor = _wsopen(name, flags, _SH_DENYWR, _S_IREAD | _S_IWRITE);
    if (descriptor < 0 && _doserrno == ERROR_SHARING_VIOLATION)
        errno = EBUSY;
    return descriptor;
}

bool locked_file_truncate(LockedFile *file, gint64 size) {
    return _chsize_s(file->descriptor, size) == 0;
}

const bool system_replaces_open_files = false;

// NUL, CON and pipes all have full names that start with \\.\ .
bool system_is_device(const char *path) {
    g_autofree wchar_t *name = wide(path), *full = g_new0(wchar_t, MAX_LONG_PATH);
    GetFullPathNameW(name, MAX_LONG_PATH, full, NULL);
    return wcsncmp(full, L"\\\\.\\", 4) == 0;
}

char *system_real_path(const char *path) {
    HANDLE file = open_existing(path, FILE_READ_ATTRIBUTES);
    if (file == INVALID_HANDLE_VALUE)
        return g_strdup(path);
    g_autofree wchar_t *full = g_new(wchar_t, MAX_LONG_PATH);
    DWORD length = GetFinalPathNameByHandleW(file, full, MAX_LONG_PATH, 0);
    CloseHandle(file);
    char *real = length ? g_utf16_to_utf8(full, length, NULL, NULL, NULL) : NULL;
    return real ? real : g_strdup(path);
}

// It is opened again in a way that lets Ctrl-C remove it.
int system_create_like(char *temporary, G_GNUC_UNUSED const char *target) {
    int descriptor = g_mkstemp_full(temporary, _O_WRONLY, 0666);
    if (descriptor < 0)
        return -1;
    _close(descriptor);
    return _open_osfhandle((intptr_t)open_existing(temporary, GENERIC_WRITE), _O_WRONLY);
}

// The console: what it shows, and what is typed into it.
#include "os/startup.h"
#include "os/system.h"
#include "os/terminal.h"
#include "os/windows/wide.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

enum { CTRL_Z = 26 };

static UINT first_code_page;

static HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
}

static void restore_code_page(void) {
    fflush(stdout);
    SetConsoleOutputCP(first_code_page);
}

static void allow_escapes(FILE *stream) {
    DWORD mode;
    if (GetConsoleMode(handle_of(stream), &mode))
        SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

char **startup(G_GNUC_UNUSED char **argv) {
    _set_fmode(_O_BINARY);
    for (int descriptor = 0; descriptor <= 2; descriptor++)
        _setmode(descriptor, _O_BINARY);
    // Engines inherit this, so that a missing DLL is an error and not a dialog.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    first_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_code_page);
    allow_escapes(stdout);
    allow_escapes(stderr);
    return g_win32_get_command_line();
}

// Not isatty, which also holds for NUL.
bool terminal_is_attached(FILE *stream) {
    return GetConsoleMode(handle_of(stream), &(DWORD){0});
}

bool system_takes_escapes(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode) && mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING;
}

int terminal_columns(FILE *stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(handle_of(stream), &screen)
               ? screen.srWindow.Right - screen.srWindow.Left + 1
               : TERMINAL_DEFAULT_COLUMNS;
}

// One read of the standard input, on a thread of its own, since it cannot be cancelled.
static struct {
    HANDLE thread; // NULL when none is under way
    char bytes[4096];
    DWORD count;
} reading;

static DWORD WINAPI read_once(G_GNUC_UNUSED void *unused) {
    wchar_t typed[sizeof reading.bytes / 3];
    DWORD length;
    reading.count = 0;
    if (!terminal_is_attached(stdin))
        ReadFile(handle_of(stdin), reading.bytes, sizeof reading.bytes, &reading.count, NULL);
    else if (ReadConsoleW(handle_of(stdin), typed, G_N_ELEMENTS(typed), &length, NULL) && length &&
             *typed != CTRL_Z)
        reading.count = (DWORD)WideCharToMultiByte(CP_UTF8, 0, typed, (int)length, reading.bytes,
                                                   sizeof reading.bytes, NULL, NULL);
    return 0;
}

size_t system_read_input(char *buffer, size_t size, GCancellable *cancel) {
    g_assert(size >= sizeof reading.bytes);
    if (!reading.thread)
        reading.thread = CreateThread(NULL, 0, read_once, NULL, 0, NULL);
    GPollFD wake = {0};
    bool pollable = g_cancellable_make_pollfd(cancel, &wake);
    HANDLE events[] = {reading.thread, (HANDLE)wake.fd}; // NOLINT(performance-no-int-to-ptr)
    bool is_done = WaitForMultipleObjects(1 + pollable, events, FALSE, INFINITE) == WAIT_OBJECT_0;
    g_cancellable_release_fd(cancel);
    if (!is_done)
        return 0;
    CloseHandle(g_steal_pointer(&reading.thread));
    memcpy(buffer, reading.bytes, reading.count);
    return reading.count;
}

#include "os/machine.h"

#include "os/windows/wide.h"

guint machine_cores(void) {
    DWORD size = 0;
    GetLogicalProcessorInformationEx(RelationProcessorCore, NULL, &size);
    g_autofree char *cores = g_malloc(size);
    if (!GetLogicalProcessorInformationEx(RelationProcessorCore, (void *)cores, &size))
        return g_get_num_processors();
    guint count = 0;
    for (DWORD at = 0; at < size; count++)
        at += ((const SYSTEM_LOGICAL_PROCESSOR_INFORMATION_EX *)(cores + at))->Size;
    // GLib's count keeps to the processors that the program may run on.
    return CLAMP(count, 1, g_get_num_processors());
}

gint64 machine_free_mib(void) {
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    GlobalMemoryStatusEx(&memory);
    return (gint64)(memory.ullAvailPhys >> 20);
}

static double milliseconds_of(FILETIME time) {
    return (double)((guint64)time.dwHighDateTime << 32 | time.dwLowDateTime) / 1e4;
}

double machine_thread_ms(void) {
    FILETIME created, ended, kernel, user;
    GetThreadTimes(GetCurrentThread(), &created, &ended, &kernel, &user);
    return milliseconds_of(kernel) + milliseconds_of(user);
}

#include "os/child.h"
#include "os/process.h"

#include "os/windows/launch.h"

enum { PIPE_BYTES = 1 << 16 };

// Our end of a named pipe, since anonymous ones cannot be waited on. An output always has a read
// under way, and is ready when that has finished.
typedef struct {
    HANDLE handle; // NULL once closed
    OVERLAPPED transfer;
    bool is_busy;
    char bytes[CHILD_READ_BYTES];
} Pipe;

struct Child {
    HANDLE job, process; // Windows kills the job's processes when its handle closes, however we end
    Pipe input, outputs[CHILD_OUTPUTS];
};

// Returns the child's end, or NULL.
static HANDLE open_pipe(Pipe *pipe, bool is_input) {
    g_autofree char *id = g_uuid_string_random();
    g_autofree char *name = g_strconcat("\\\\.\\pipe\\sts_rating-", id, NULL);
    DWORD way = is_input ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND;
    HANDLE ours = CreateNamedPipeA(name, way | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                   PIPE_REJECT_REMOTE_CLIENTS, 1, PIPE_BYTES, PIPE_BYTES, 0, NULL);
    if (ours == INVALID_HANDLE_VALUE)
        return NULL;
    pipe->handle = ours;
    pipe->transfer.hEvent = CreateEventW(NULL, TRUE, FALSE, NULL);
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    DWORD access =
        is_input ? GENERIC_READ | FILE_WRITE_ATTRIBUTES : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    HANDLE theirs = CreateFileA(name, access, 0, &inherited, OPEN_EXISTING, 0, NULL);
    return theirs == INVALID_HANDLE_VALUE ? NULL : theirs;
}

// Waits for the transfer under way. Returns its bytes; negative if the other end is closed.
static gssize finish(Pipe *pipe) {
    DWORD count = 0;
    bool is_open =
        pipe->is_busy && (GetOverlappedResult(pipe->handle, &pipe->transfer, &count, TRUE) ||
                          GetLastError() == ERROR_OPERATION_ABORTED);
    pipe->is_busy = false;
    return is_open ? (gssize)count : -1;
}

static void close_pipe(Pipe *pipe) {
    if (!pipe->handle)
        return;
    CancelIoEx(pipe->handle, NULL);
    finish(pipe);
    CloseHandle(pipe->transfer.hEvent);
    CloseHandle(g_steal_pointer(&pipe->handle));
}

static void start_reading(Pipe *pipe) {
    pipe->is_busy =
        ReadFile(pipe->handle, pipe->bytes, sizeof pipe->bytes, NULL, &pipe->transfer) ||
        GetLastError() == ERROR_IO_PENDING;
    if (!pipe->is_busy)
        SetEvent(pipe->transfer.hEvent); // the end is news too
}

static HANDLE new_job(void) {
    HANDLE job = CreateJobObjectW(NULL, NULL);
    // The second flag keeps a crash from waiting for a click in a dialog.
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

Child *child_spawn(char **argv, const char *folder, char **environment, GError **error) {
    Child *child = g_new0(Child, 1);
    child->job = new_job();
    HANDLE ends[] = {open_pipe(&child->input, true), open_pipe(&child->outputs[0], false),
                     open_pipe(&child->outputs[1], false)};
    if (child->job && ends[0] && ends[1] && ends[2])
        child->process = launch(argv, folder, environment, child->job, ends);
    g_autofree char *cause = child->process ? NULL : g_win32_error_message((int)GetLastError());
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
        CloseHandle(ends[i]);
    if (cause) {
        child_kill(child);
        return refuse_null(error, ERROR_FATAL, "cannot start %s: %s", argv[0], cause);
    }
    for (int i = 0; i < CHILD_OUTPUTS; i++)
        start_reading(&child->outputs[i]);
    return child;
}

void child_kill(Child *child) {
    if (child->process) {
        TerminateJobObject(child->job, 1);
        WaitForSingleObject(child->process, INFINITE);
        CloseHandle(child->process);
    }
    CloseHandle(child->job);
    close_pipe(&child->input);
    for (int i = 0; i < CHILD_OUTPUTS; i++)
        close_pipe(&child->outputs[i]);
    g_free(child);
}

gssize child_write(Child *child, const char *text, size_t length, gint64 deadline) {
    Pipe *pipe = &child->input;
    pipe->is_busy = WriteFile(pipe->handle, text, (DWORD)length, NULL, &pipe->transfer) ||
                    GetLastError() == ERROR_IO_PENDING;
    DWORD wait = (DWORD)milliseconds_until(deadline);
    if (pipe->is_busy && WaitForSingleObject(pipe->transfer.hEvent, wait) == WAIT_TIMEOUT)
        CancelIoEx(pipe->handle, NULL);
    return finish(pipe);
}

void child_close_input(Child *child) {
    close_pipe(&child->input);
}

// Only a write can tell.
bool child_closed_its_input(G_GNUC_UNUSED const Child *child) {
    return false;
}

bool child_wait(Child *child, GCancellable *cancel, int milliseconds,
                bool is_ready[CHILD_OUTPUTS]) {
    HANDLE events[CHILD_OUTPUTS + 1];
    DWORD count = 0;
    for (int i = 0; i < CHILD_OUTPUTS; i++)
        if (child->outputs[i].handle)
            events[count++] = child->outputs[i].transfer.hEvent;
    GPollFD wake;
    if (g_cancellable_make_pollfd(cancel, &wake))
        events[count++] = (HANDLE)wake.fd; // NOLINT(performance-no-int-to-ptr): GLib's way
    bool is_woken =
        count && WaitForMultipleObjects(count, events, FALSE, (DWORD)milliseconds) != WAIT_TIMEOUT;
    g_cancellable_release_fd(cancel);
    for (int i = 0; i < CHILD_OUTPUTS; i++) {
        const Pipe *pipe = &child->outputs[i];
        is_ready[i] = pipe->handle && (!pipe->is_busy || HasOverlappedIoCompleted(&pipe->transfer));
        is_woken |= is_ready[i];
    }
    return is_woken;
}

bool child_read(Child *child, int output, GString *buffer) {
    Pipe *pipe = &child->outputs[output];
    gssize count = finish(pipe);
    if (count < 0) {
        close_pipe(pipe);
        return false;
    }
    g_string_append_len(buffer, pipe->bytes, count);
    start_reading(pipe);
    return true;
}

static const char *crash_name(DWORD code) {
    switch (code) {
    case STATUS_ACCESS_VIOLATION:
        return "Access violation";
    case STATUS_STACK_OVERFLOW:
        return "Stack overflow";
    case STATUS_ILLEGAL_INSTRUCTION:
        return "Illegal instruction";
    case STATUS_DLL_NOT_FOUND:
        return "a DLL that it needs is missing";
    default:
        return NULL;
    }
}

ChildExit child_exit(const Child *child) {
    DWORD code = 0;
    bool has_ended = WaitForSingleObject(child->process, 0) == WAIT_OBJECT_0 &&
                     GetExitCodeProcess(child->process, &code);
    return (ChildExit){has_ended, (int)code, crash_name(code)};
}

void child_list_programs(const Child *child, GPtrArray *paths) {
    struct {
        JOBOBJECT_BASIC_PROCESS_ID_LIST list;
        ULONG_PTR room[64];
    } ids = {0};
    QueryInformationJobObject(child->job, JobObjectBasicProcessIdList, &ids, sizeof ids, NULL);
    const ULONG_PTR *id = ids.list.ProcessIdList;
    for (DWORD i = 0; i < ids.list.NumberOfProcessIdsInList; i++) {
        HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, (DWORD)id[i]);
        wchar_t path[4096], system[MAX_PATH];
        DWORD length = G_N_ELEMENTS(path);
        if (process && QueryFullProcessImageNameW(process, 0, path, &length) &&
            _wcsnicmp(path, system, GetSystemDirectoryW(system, MAX_PATH)) != 0)
            g_ptr_array_add(paths, g_utf16_to_utf8(path, -1, NULL, NULL, NULL));
        CloseHandle(process);
    }
}

void process_nap(G_GNUC_UNUSED gint64 microseconds) {
}

// Handles have no limit that matters.
void process_allow(G_GNUC_UNUSED guint count) {
}

#include "os/process.h"

#include <errno.h>
#include <glib-unix.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { READ_BYTES = 16384, MAX_LATE_READS = 16, LIFE_CHECK_MS = 100, EXIT_WAIT_US = 500 * 1000 };

typedef struct {
    int descriptor; // -1 after its end
    GString *buffer;
    size_t start; // of what has not been handed out
} Stream;

struct Process {
    // The guard leads the child's process group and kills it when `lifeline` closes, which the
    // kernel does even after SIGKILL. A group of its own also keeps Ctrl-C from the child.
    GPid guard, child;
    int lifeline, input;
    Stream streams[2]; // stdout, stderr
    bool must_stay;    // see process_expect_to_stay
    bool unheard;      // a write found its input closed
    bool is_gone;      // nothing more will come, though the pipes may be open
    size_t reply_bytes;
    gint64 expired_deadline;
    guint late_reads; // since that deadline
    GCancellable *watched;
    int watched_descriptor;
};

static void join_group(gpointer leader) {
    setpgid(0, GPOINTER_TO_INT(leader));
}

static void close_once(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static void watch(Process *process, GCancellable *cancel) {
    if (cancel == process->watched)
        return;
    g_cancellable_release_fd(process->watched);
    g_set_object(&process->watched, cancel);
    process->watched_descriptor = g_cancellable_get_fd(cancel);
}

Process *process_spawn(char **argv, const char *folder, char **environment, GError **error) {
    char *guard[] = {"/bin/sh", "-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0", NULL};
    const GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES;
    Process *process = g_new(Process, 1);
    *process = (Process){.lifeline = -1, .input = -1, .watched_descriptor = -1};
    for (int i = 0; i < 2; i++)
        process->streams[i] = (Stream){-1, g_string_new(NULL), 0};

    g_autoptr(GError) cause = NULL;
    if (!g_spawn_async_with_pipes(NULL, guard, environment,
                                  flags | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                                  join_group, NULL, &process->guard, &process->lifeline, NULL, NULL,
                                  &cause) ||
        !g_spawn_async_with_pipes(folder, argv, environment, flags, join_group,
                                  GINT_TO_POINTER(process->guard), &process->child, &process->input,
                                  &process->streams[0].descriptor, &process->streams[1].descriptor,
                                  &cause)) {
        process_end(process, 0);
        return refuse_null(error, ERROR_FATAL, "%s", cause->message);
    }
    g_unix_set_fd_nonblocking(process->input, TRUE, NULL);
    return process;
}

ProcessStatus process_write(Process *process, const char *text, size_t length, gint64 deadline) {
    process->reply_bytes = 0;
    while (length > 0) {
        ssize_t written = write(process->input, text, length);
        if (written >= 0) {
            text += written;
            length -= (size_t)written;
        } else if (errno != EAGAIN && errno != EINTR) {
            process->unheard = true;
            return PROCESS_CLOSED;
        } else if (!g_poll(&(GPollFD){process->input, G_IO_OUT}, 1, milliseconds_until(deadline))) {
            return PROCESS_TIMED_OUT;
        }
    }
    return PROCESS_OK;
}

static char *take_line(Stream *stream) {
    char *line = stream->buffer->str + stream->start;
    char *end = memchr(line, '\n', stream->buffer->len - stream->start);
    if (!end)
        return NULL;
    stream->start += (size_t)(end - line) + 1;
    *end = '\0';
    return g_strchomp(line);
}

static ProcessStatus fill(Process *process, Stream *stream) {
    GString *buffer = g_string_erase(stream->buffer, 0, (gssize)stream->start);
    stream->start = 0;
    size_t held = buffer->len;
    if (held > PROCESS_MAX_LINE_BYTES || process->reply_bytes > PROCESS_MAX_REPLY_BYTES)
        return PROCESS_FLOODED;
    g_string_set_size(buffer, held + READ_BYTES);
    ssize_t got = read(stream->descriptor, buffer->str + held, READ_BYTES);
    g_string_truncate(buffer, held + (size_t)MAX(got, 0));
    process->reply_bytes += (size_t)MAX(got, 0);
    if (got == 0 || (got < 0 && errno != EINTR)) {
        close_once(&stream->descriptor);
        if (held > 0)
            g_string_append_c(buffer, '\n');
    }
    return PROCESS_OK;
}

// It is left unreaped. `si_pid` is 0 while it runs.
static siginfo_t exit_of(const Process *process) {
    siginfo_t info = {0};
    waitid(P_PID, (id_t)process->child, &info, WEXITED | WNOHANG | WNOWAIT);
    return info;
}

void process_expect_to_stay(Process *process) {
    process->must_stay = !exit_of(process).si_pid;
}

static bool has_died(const Process *process) {
    siginfo_t info = exit_of(process);
    return info.si_pid && (info.si_status != 0 || process->must_stay);
}

static bool closed_its_input(const Process *process) {
    GPollFD polled = {process->input, G_IO_OUT};
    return g_poll(&polled, 1, 0) > 0 && polled.revents & (G_IO_ERR | G_IO_HUP);
}

static ProcessStatus give_up(const Process *process) {
    return has_died(process) || closed_its_input(process) ? PROCESS_CLOSED : PROCESS_TIMED_OUT;
}

static ProcessStatus receive(Process *process, gint64 deadline) {
    // What waits in the pipes still counts after the deadline: this program may have been the one
    // that was slow, or stopped.
    bool closed = process->is_gone || process->streams[0].descriptor < 0;
    int wait = closed ? 0 : milliseconds_until(deadline);
    if (wait == 0 && !closed) {
        process->late_reads = process->expired_deadline == deadline ? process->late_reads + 1 : 0;
        process->expired_deadline = deadline;
        if (process->late_reads >= MAX_LATE_READS)
            return give_up(process);
    }
    GPollFD polled[] = {{process->streams[0].descriptor, G_IO_IN},
                        {process->streams[1].descriptor, G_IO_IN},
                        {process->watched_descriptor, G_IO_IN}};
    if (g_poll(polled, G_N_ELEMENTS(polled), MIN(wait, LIFE_CHECK_MS)) == 0) {
        if (wait == 0)
            return closed ? PROCESS_CLOSED : give_up(process);
        // A pipe does not end while something that the process started holds it.
        process->is_gone = process->unheard || has_died(process);
    }
    ProcessStatus status = PROCESS_OK;
    for (int i = 0; i < 2 && status == PROCESS_OK; i++)
        if (polled[i].revents)
            status = fill(process, &process->streams[i]);
    return status;
}

ProcessStatus process_read_line(Process *process, gint64 deadline, GCancellable *cancel,
                                char **line) {
    for (;;) {
        for (int i = 0; i < 2; i++) {
            *line = take_line(&process->streams[i]);
            if (*line)
                return PROCESS_OK;
        }
        if (g_cancellable_is_cancelled(cancel))
            return PROCESS_CANCELLED;
        watch(process, cancel);
        ProcessStatus status = receive(process, deadline);
        if (status != PROCESS_OK)
            return status;
    }
}

void process_drop_lines(Process *process) {
    for (int i = 0; i < 2; i++)
        while (take_line(&process->streams[i]))
            continue;
}

char *process_why_closed(const Process *process) {
    // The pipes close a moment before the exit can be seen.
    gint64 deadline = g_get_monotonic_time() + EXIT_WAIT_US;
    siginfo_t info;
    while (!(info = exit_of(process)).si_pid && g_get_monotonic_time() < deadline)
        g_usleep(1000);
    if (!info.si_pid)
        return g_strdup(process->streams[0].descriptor < 0 ? "closed its output"
                                                           : "closed its input");
    return info.si_code == CLD_EXITED ? g_strdup_printf("exit status %d", info.si_status)
                                      : g_strdup(g_strsignal(info.si_status));
}

static void reap(GPid pid) {
    while (pid > 0 && waitpid(pid, NULL, 0) < 0 && errno == EINTR)
        continue;
}

void process_end(Process *process, gint64 deadline) {
    close_once(&process->input);
    char *line;
    while (deadline > 0 && process_read_line(process, deadline, NULL, &line) == PROCESS_OK)
        continue;
    // Neither has been reaped, so neither id can have been reused.
    if (process->guard > 0)
        kill(-process->guard, SIGKILL);
    if (process->child > 0)
        kill(process->child, SIGKILL);
    close_once(&process->lifeline);
    reap(process->child);
    reap(process->guard);
    for (int i = 0; i < 2; i++) {
        close_once(&process->streams[i].descriptor);
        g_string_free(process->streams[i].buffer, TRUE);
    }
    watch(process, NULL);
    g_free(process);
}

// Each child takes four descriptors, and the usual soft limit is 1024.
void process_allow(guint count) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = MAX(files.rlim_cur, MIN(files.rlim_max, (rlim_t)4 * count));
    setrlimit(RLIMIT_NOFILE, &files);
}

int process_own_id(void) {
    return getpid();
}

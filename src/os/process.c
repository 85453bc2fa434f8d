#include "os/process.h"

#include "os/child.h"

#include <string.h>
#include <unistd.h>

enum { MAX_LATE_READS = 16, LIFE_CHECK_MS = 100, EXIT_WAIT_US = 500 * 1000 };

typedef struct {
    GString *buffer;
    size_t start; // of what has not been handed out
    bool has_ended;
} Stream;

struct Process {
    Child *child;
    Stream streams[CHILD_OUTPUTS];
    bool must_stay; // see process_expect_to_stay
    bool unheard;   // a write found its input closed
    bool is_gone;   // nothing more will come, though the pipes may be open
    size_t reply_bytes;
    gint64 expired_deadline;
    guint late_reads; // since that deadline
};

Process *process_spawn(char **argv, const char *folder, char **environment, GError **error) {
    Child *child = child_spawn(argv, folder, environment, error);
    if (!child)
        return NULL;
    Process *process = g_new(Process, 1);
    *process = (Process){child, {{g_string_new(NULL)}, {g_string_new(NULL)}}};
    return process;
}

ProcessStatus process_write(Process *process, const char *text, size_t length, gint64 deadline) {
    process->reply_bytes = 0;
    gssize written = child_write(process->child, text, length, deadline);
    process->unheard |= written < 0;
    return written < 0 ? PROCESS_CLOSED : (size_t)written < length ? PROCESS_TIMED_OUT : PROCESS_OK;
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

static ProcessStatus fill(Process *process, int output) {
    Stream *stream = &process->streams[output];
    GString *buffer = g_string_erase(stream->buffer, 0, (gssize)stream->start);
    stream->start = 0;
    size_t held = buffer->len;
    if (held > PROCESS_MAX_LINE_BYTES || process->reply_bytes > PROCESS_MAX_REPLY_BYTES)
        return PROCESS_FLOODED;
    stream->has_ended = !child_read(process->child, output, buffer);
    process->reply_bytes += buffer->len - held;
    if (stream->has_ended && held > 0)
        g_string_append_c(buffer, '\n');
    return PROCESS_OK;
}

void process_expect_to_stay(Process *process) {
    process->must_stay = !child_exit(process->child).has_ended;
}

static bool has_died(const Process *process) {
    ChildExit end = child_exit(process->child);
    return end.has_ended && (end.code != 0 || process->must_stay);
}

static ProcessStatus give_up(const Process *process) {
    return has_died(process) || child_closed_its_input(process->child) ? PROCESS_CLOSED
                                                                       : PROCESS_TIMED_OUT;
}

static ProcessStatus receive(Process *process, gint64 deadline, GCancellable *cancel) {
    // What waits in the pipes still counts after the deadline: this program may have been the one
    // that was slow, or stopped.
    bool closed = process->is_gone || process->streams[0].has_ended;
    int wait = closed ? 0 : milliseconds_until(deadline);
    if (wait == 0 && !closed) {
        process->late_reads = process->expired_deadline == deadline ? process->late_reads + 1 : 0;
        process->expired_deadline = deadline;
        if (process->late_reads >= MAX_LATE_READS)
            return give_up(process);
    }
    bool is_ready[CHILD_OUTPUTS] = {0};
    if (!child_wait(process->child, cancel, MIN(wait, LIFE_CHECK_MS), is_ready)) {
        if (wait == 0)
            return closed ? PROCESS_CLOSED : give_up(process);
        // A pipe does not end while something that the process started holds it.
        process->is_gone = process->unheard || has_died(process);
    }
    ProcessStatus status = PROCESS_OK;
    for (int i = 0; i < CHILD_OUTPUTS && status == PROCESS_OK; i++)
        if (is_ready[i])
            status = fill(process, i);
    return status;
}

ProcessStatus process_read_line(Process *process, gint64 deadline, GCancellable *cancel,
                                char **line) {
    for (;;) {
        for (int i = 0; i < CHILD_OUTPUTS; i++) {
            *line = take_line(&process->streams[i]);
            if (*line)
                return PROCESS_OK;
        }
        if (g_cancellable_is_cancelled(cancel))
            return PROCESS_CANCELLED;
        ProcessStatus status = receive(process, deadline, cancel);
        if (status != PROCESS_OK)
            return status;
    }
}

void process_drop_lines(Process *process) {
    for (int i = 0; i < CHILD_OUTPUTS; i++)
        while (take_line(&process->streams[i]))
            continue;
}

char *process_why_closed(const Process *process) {
    // The pipes close a moment before the exit can be seen.
    gint64 deadline = g_get_monotonic_time() + EXIT_WAIT_US;
    ChildExit end;
    while (!(end = child_exit(process->child)).has_ended && g_get_monotonic_time() < deadline)
        g_usleep(1000);
    if (!end.has_ended)
        return g_strdup(process->streams[0].has_ended ? "closed its output" : "closed its input");
    return end.cause ? g_strdup(end.cause) : g_strdup_printf("exit status %d", end.code);
}

void process_end(Process *process, gint64 deadline) {
    child_close_input(process->child);
    char *line;
    while (deadline > 0 && process_read_line(process, deadline, NULL, &line) == PROCESS_OK)
        continue;
    child_kill(process->child);
    for (int i = 0; i < CHILD_OUTPUTS; i++)
        g_string_free(process->streams[i].buffer, TRUE);
    g_free(process);
}

static int by_text(gconstpointer first, gconstpointer second) {
    return strcmp(*(char *const *)first, *(char *const *)second);
}

char **process_programs(const Process *process) {
    GPtrArray *paths = g_ptr_array_new();
    child_list_programs(process->child, paths);
    g_ptr_array_sort(paths, by_text);
    g_ptr_array_add(paths, NULL);
    return (char **)g_ptr_array_free(paths, FALSE);
}

int process_own_id(void) {
    return getpid();
}

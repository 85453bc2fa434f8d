#include "os/child.h"
#include "os/process.h"

#include <errno.h>
#include <glib-unix.h>
#include <sys/resource.h>
#include <sys/wait.h>

struct Child {
    // The guard leads the child's process group and kills it when `lifeline` closes, which the
    // kernel does even after SIGKILL. A group of its own also keeps Ctrl-C from the child.
    GPid guard, pid;
    int lifeline, input, outputs[CHILD_OUTPUTS]; // -1 once closed
    GCancellable *cancel;
    int cancel_descriptor;
};

static void join_group(gpointer leader) {
    setpgid(0, GPOINTER_TO_INT(leader));
}

static void close_once(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static void poll_cancellable(Child *child, GCancellable *cancel) {
    if (cancel == child->cancel)
        return;
    g_cancellable_release_fd(child->cancel);
    g_set_object(&child->cancel, cancel);
    child->cancel_descriptor = g_cancellable_get_fd(cancel);
}

Child *child_spawn(char **argv, const char *folder, char **environment, GError **error) {
    char *guard[] = {"/bin/sh", "-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0", NULL};
    const GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES;
    Child *child = g_new(Child, 1);
    *child = (Child){.lifeline = -1, .input = -1, .outputs = {-1, -1}, .cancel_descriptor = -1};
    g_autoptr(GError) cause = NULL;
    if (!g_spawn_async_with_pipes(NULL, guard, environment,
                                  flags | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                                  join_group, NULL, &child->guard, &child->lifeline, NULL, NULL,
                                  &cause) ||
        !g_spawn_async_with_pipes(folder, argv, environment, flags, join_group,
                                  GINT_TO_POINTER(child->guard), &child->pid, &child->input,
                                  &child->outputs[0], &child->outputs[1], &cause)) {
        child_kill(child);
        return refuse_null(error, ERROR_FATAL, "%s", cause->message);
    }
    g_unix_set_fd_nonblocking(child->input, TRUE, NULL);
    return child;
}

static void reap(GPid pid) {
    while (pid > 0 && waitpid(pid, NULL, 0) < 0 && errno == EINTR)
        continue;
}

void child_kill(Child *child) {
    // Neither has been reaped, so neither id can have been reused.
    if (child->guard > 0)
        kill(-child->guard, SIGKILL);
    if (child->pid > 0)
        kill(child->pid, SIGKILL);
    close_once(&child->lifeline);
    reap(child->pid);
    reap(child->guard);
    close_once(&child->input);
    for (int i = 0; i < CHILD_OUTPUTS; i++)
        close_once(&child->outputs[i]);
    poll_cancellable(child, NULL);
    g_free(child);
}

gssize child_write(Child *child, const char *text, size_t length, gint64 deadline) {
    size_t done = 0;
    while (done < length) {
        ssize_t written = write(child->input, text + done, length - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EAGAIN && errno != EINTR)
            return -1;
        else if (!g_poll(&(GPollFD){child->input, G_IO_OUT}, 1, milliseconds_until(deadline)))
            break;
    }
    return (gssize)done;
}

void child_close_input(Child *child) {
    close_once(&child->input);
}

bool child_closed_its_input(const Child *child) {
    GPollFD polled = {child->input, G_IO_OUT};
    return g_poll(&polled, 1, 0) > 0 && polled.revents & (G_IO_ERR | G_IO_HUP);
}

bool child_wait(Child *child, GCancellable *cancel, int milliseconds,
                bool is_ready[CHILD_OUTPUTS]) {
    poll_cancellable(child, cancel);
    GPollFD polled[] = {{child->outputs[0], G_IO_IN},
                        {child->outputs[1], G_IO_IN},
                        {child->cancel_descriptor, G_IO_IN}};
    int woken = g_poll(polled, G_N_ELEMENTS(polled), milliseconds);
    for (int i = 0; i < CHILD_OUTPUTS; i++)
        is_ready[i] = polled[i].revents;
    return woken != 0;
}

bool child_read(Child *child, int output, GString *buffer) {
    size_t held = buffer->len;
    g_string_set_size(buffer, held + CHILD_READ_BYTES);
    ssize_t got = read(child->outputs[output], buffer->str + held, CHILD_READ_BYTES);
    g_string_truncate(buffer, held + (size_t)MAX(got, 0));
    if (got == 0 || (got < 0 && errno != EINTR))
        close_once(&child->outputs[output]);
    return child->outputs[output] >= 0;
}

// It is left unreaped.
ChildExit child_exit(const Child *child) {
    siginfo_t info = {0};
    waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT);
    bool crashed = info.si_pid && info.si_code != CLD_EXITED;
    return (ChildExit){info.si_pid, info.si_status, crashed ? g_strsignal(info.si_status) : NULL};
}

void child_list_programs(const Child *child, GPtrArray *paths) {
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; processes && (name = g_dir_read_name(processes));) {
        pid_t id = (pid_t)g_ascii_strtoll(name, NULL, 10);
        if (id <= 0 || getpgid(id) != child->guard)
            continue;
        g_autofree char *link = g_build_filename("/proc", name, "exe", NULL);
        g_autofree char *path = g_file_read_link(link, NULL);
        if (path && !g_str_has_prefix(path, "/usr/bin/") && !g_str_has_prefix(path, "/bin/"))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
}

void process_nap(gint64 microseconds) {
    g_usleep((gulong)microseconds);
}

// Each child takes four descriptors, and the usual soft limit is 1024.
void process_allow(guint count) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = MAX(files.rlim_cur, MIN(files.rlim_max, (rlim_t)4 * count));
    setrlimit(RLIMIT_NOFILE, &files);
}

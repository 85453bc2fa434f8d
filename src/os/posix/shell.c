// Arguments, commands and the terminal.
#include "os/command.h"
#include "os/startup.h"
#include "os/system.h"
#include "os/terminal.h"

#include <errno.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

char **startup(char **argv) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return argv;
}

char **startup_expand(char **words) {
    return g_strdupv(words);
}

char **system_split(const char *command) {
    char **words = NULL;
    return g_shell_parse_argv(command, NULL, &words, NULL) ? words : NULL;
}

char *command_quote(const char *path) {
    return g_shell_quote(path);
}

const char *const system_games_folder = "/usr/games";

size_t system_read_input(char *buffer, size_t size, GCancellable *cancel) {
    GPollFD waits[2] = {{STDIN_FILENO, G_IO_IN}};
    bool pollable = g_cancellable_make_pollfd(cancel, &waits[1]);
    ssize_t count = -1;
    while (count < 0 && !g_cancellable_is_cancelled(cancel)) {
        if (g_poll(waits, 1 + pollable, -1) <= 0 || !waits[0].revents)
            continue;
        count = read(STDIN_FILENO, buffer, size);
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            count = 0; // the terminal is gone
    }
    if (pollable)
        g_cancellable_release_fd(cancel);
    return (size_t)MAX(count, 0);
}

bool terminal_is_attached(FILE *stream) {
    return isatty(fileno(stream));
}

int terminal_columns(FILE *stream) {
    struct winsize size = {0};
    ioctl(fileno(stream), TIOCGWINSZ, &size);
    return size.ws_col ? size.ws_col : TERMINAL_DEFAULT_COLUMNS;
}

bool system_takes_escapes(FILE *stream) {
    return terminal_is_attached(stream);
}

#include "os/terminal.h"

#include <glib.h>
#include <sys/ioctl.h>
#include <unistd.h>

bool terminal_is_attached(FILE *stream) {
    return isatty(fileno(stream));
}

int terminal_columns(FILE *stream) {
    struct winsize size = {0};
    ioctl(fileno(stream), TIOCGWINSZ, &size);
    return size.ws_col ? size.ws_col : 80;
}

bool terminal_can_redraw(FILE *stream) {
    return terminal_is_attached(stream) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

bool terminal_shows_color(FILE *stream) {
    const char *no_color = g_getenv("NO_COLOR");
    return terminal_can_redraw(stream) && !(no_color && *no_color);
}

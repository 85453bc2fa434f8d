#include "os/terminal.h"

#include "os/system.h"

bool terminal_can_redraw(FILE *stream) {
    return system_takes_escapes(stream) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

bool terminal_shows_color(FILE *stream) {
    const char *no_color = g_getenv("NO_COLOR");
    return terminal_can_redraw(stream) && !(no_color && *no_color);
}

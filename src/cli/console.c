#include "cli/console.h"

#include "base/text.h"
#include "os/terminal.h"

#include <stdio.h>

enum { BAR_CELLS = 20, QUIET_US = G_USEC_PER_SEC };

G_LOCK_DEFINE_STATIC(console);
static bool is_terminal, has_color, bar_is_shown;

static void erase_bar(void) {
    if (bar_is_shown)
        fputs("\r\033[K", stderr);
    bar_is_shown = false;
}

static void print_line(const char *label, int color, const char *message) {
    g_autofree char *clean = text_block(message);
    G_LOCK(console);
    erase_bar();
    if (has_color && *label)
        fprintf(stderr, "\033[1;%dm%s\033[0m%s\n", color, label, clean);
    else
        fprintf(stderr, "%s%s\n", label, clean);
    G_UNLOCK(console);
}

static void print_log(G_GNUC_UNUSED const char *domain, GLogLevelFlags level, const char *message,
                      G_GNUC_UNUSED gpointer data) {
    print_line(level & G_LOG_LEVEL_WARNING ? "warning: " : "", 33, message);
}

void console_open(void) {
    is_terminal = terminal_can_redraw(stderr);
    has_color = terminal_shows_color(stderr);
    g_log_set_handler(G_LOG_DOMAIN, G_LOG_LEVEL_MESSAGE | G_LOG_LEVEL_WARNING, print_log, NULL);
}

void console_error(const char *message) {
    print_line("error: ", 31, message);
}

static char *describe(const Progress *progress) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u/%u %s", progress->done, progress->total, progress->unit);
    if (*progress->status)
        g_string_append_printf(text, ", %s", progress->status);
    long left = (long)(progress->seconds_left + 0.5);
    if (progress->seconds_left >= 0 && !progress->finished)
        g_string_append_printf(text, ", %ld:%02ld:%02ld left", left / 3600, left / 60 % 60,
                               left % 60);
    return g_string_free(text, FALSE);
}

static void draw_bar(const Progress *progress, const char *text, double share) {
    int filled = (int)(share * BAR_CELLS), room = terminal_columns(stderr) - BAR_CELLS - 5;
    g_autofree char *bar = g_strnfill((gsize)filled, '#'),
                    *shown = text_excerpt(text, MAX(room, 0));
    G_LOCK(console);
    if (progress->finished) {
        erase_bar();
    } else {
        fprintf(stderr, "\r[%-*s] %s\033[K", BAR_CELLS, bar, shown);
        bar_is_shown = true;
    }
    G_UNLOCK(console);
}

void console_progress(const Progress *progress) {
    static int last_tenth = -1;
    static gint64 last_time;
    double share = (double)progress->done / MAX(1, progress->total);
    g_autofree char *text = describe(progress);
    if (is_terminal) {
        draw_bar(progress, text, share);
        return;
    }
    gint64 now = g_get_monotonic_time();
    int tenth = (int)(share * 10);
    bool due = last_tenth >= 0 && tenth > last_tenth && tenth < 10 && now - last_time >= QUIET_US;
    if (due || progress->finished)
        print_line("", 0, text);
    if (due || last_tenth < 0) {
        last_tenth = tenth;
        last_time = now;
    }
    if (progress->finished)
        last_tenth = -1;
}

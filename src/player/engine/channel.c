#include "player/engine/channel.h"

#include "base/text.h"

#include <errno.h>
#include <string.h>

enum { QUIT_WAIT_US = G_USEC_PER_SEC };

static char **environment_without_secrets(void) {
    char **environment = g_get_environ();
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_str_has_suffix(*name, "_API_KEY") || g_str_has_suffix(*name, "_TOKEN"))
            environment = g_environ_unsetenv(environment, *name);
    return environment;
}

Channel *channel_new(char **argv, const char *folder, FILE *log, GError **error) {
    static gint started;
    g_auto(GStrv) environment = environment_without_secrets();
    Process *process = process_spawn(argv, folder, environment, error);
    if (!process)
        return NULL;
    Channel *channel = g_new0(Channel, 1);
    channel->process = process;
    channel->log = log;
    channel->number = (guint)g_atomic_int_add(&started, 1) + 1;
    channel->unsent = g_string_new(NULL);
    return channel;
}

static void log_line(const Channel *channel, const char *direction, const char *line) {
    if (!channel->log)
        return;
    g_autofree char *clean = text_line(line);
    static gint warned;
    if (fprintf(channel->log, "%u %s %s\n", channel->number, direction, clean) < 0 &&
        g_atomic_int_compare_and_exchange(&warned, 0, 1))
        g_warning("the --log-file is incomplete: %s", g_strerror(errno));
}

void channel_send(Channel *channel) {
    GString *unsent = channel->unsent;
    if (unsent->len == 0 || channel->status != PROCESS_OK)
        return;
    ProcessStatus status =
        process_write(channel->process, unsent->str, unsent->len, channel->deadline);
    // A closed input shows when reading, after the engine's last words.
    if (status != PROCESS_CLOSED)
        channel->status = status;
    g_string_truncate(unsent, 0);
}

void channel_end(Channel *channel) {
    bool healthy = channel->status == PROCESS_OK;
    if (healthy) {
        channel_allow(channel, QUIT_WAIT_US);
        channel_say(channel, "quit");
        channel_send(channel);
    }
    process_end(channel->process, healthy ? channel->deadline : 0);
    g_string_free(channel->unsent, TRUE);
    g_free(channel);
}

void channel_say_text(Channel *channel, const char *text) {
    g_auto(GStrv) logged = channel->log ? g_strsplit(text, "\n", -1) : NULL;
    for (char **line = logged; line && *line; line++)
        log_line(channel, ">>", *line);
    g_string_append_c(g_string_append(channel->unsent, text), '\n');
    if (channel->pause_us) {
        channel_send(channel);
        g_usleep(channel->pause_us);
    }
}

void channel_say(Channel *channel, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    channel_say_text(channel, text);
}

void channel_allow(Channel *channel, gint64 wait_us) {
    channel->deadline = g_get_monotonic_time() + wait_us;
}

char *channel_read(Channel *channel) {
    channel_send(channel);
    char *line = NULL;
    if (channel->status == PROCESS_OK)
        channel->status =
            process_read_line(channel->process, channel->deadline, channel->cancel, &line);
    if (channel->status != PROCESS_OK)
        return NULL;
    log_line(channel, "<<", line);
    if (*line) {
        char *slot = channel->recent[channel->lines_read++ % CHANNEL_RECENT_LINES];
        size_t length = MIN(strlen(line), CHANNEL_RECENT_BYTES - 1);
        memcpy(slot, line, length);
        slot[length] = '\0';
    }
    return line + strspn(line, " \t");
}

bool channel_forgive(Channel *channel, ProcessStatus expected) {
    if (channel->status != expected)
        return false;
    channel->status = PROCESS_OK;
    return true;
}

char *channel_trouble(const Channel *channel) {
    if (channel->is_foreign)
        return g_strdup("it does not know the protocol");
    if (channel->status == PROCESS_CLOSED)
        return process_why_closed(channel->process);
    return channel->status == PROCESS_FLOODED ? g_strdup("stopped for flooding its output") : NULL;
}

char *channel_last_output(const Channel *channel) {
    guint read = channel->lines_read;
    GString *text = g_string_new(read ? "Its last output:" : "It printed nothing.");
    for (guint i = read - MIN(read, CHANNEL_RECENT_LINES); i < read; i++) {
        g_autofree char *line = text_line(channel->recent[i % CHANNEL_RECENT_LINES]);
        g_string_append_printf(text, "\n    %s", line);
    }
    return g_string_free(text, FALSE);
}

#include "player/dialogue.h"

#include "base/text.h"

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

Dialogue *dialogue_new(char **argv, FILE *log, GError **error) {
    static gint started;
    g_auto(GStrv) environment = environment_without_secrets();
    Process *process = process_spawn(argv, environment, error);
    if (!process)
        return NULL;
    Dialogue *dialogue = g_new0(Dialogue, 1);
    dialogue->process = process;
    dialogue->log = log;
    dialogue->number = (guint)g_atomic_int_add(&started, 1) + 1;
    dialogue->unsent = g_string_new(NULL);
    return dialogue;
}

static void log_line(const Dialogue *dialogue, const char *direction, const char *line) {
    if (!dialogue->log)
        return;
    g_autofree char *clean = text_line(line);
    fprintf(dialogue->log, "%u %s %s\n", dialogue->number, direction, clean);
}

static void send_queued(Dialogue *dialogue) {
    GString *unsent = dialogue->unsent;
    if (unsent->len == 0 || dialogue->status != PROCESS_OK)
        return;
    ProcessStatus status =
        process_write(dialogue->process, unsent->str, unsent->len, dialogue->deadline);
    // A closed input shows when reading, after the engine's last words.
    if (status != PROCESS_CLOSED)
        dialogue->status = status;
    g_string_truncate(unsent, 0);
}

char *dialogue_end(Dialogue *dialogue) {
    bool healthy = dialogue->status == PROCESS_OK;
    if (healthy) {
        dialogue_allow(dialogue, QUIT_WAIT_US);
        dialogue_say(dialogue, "quit");
        send_queued(dialogue);
    }
    char *ending = process_end(dialogue->process, healthy ? dialogue->deadline : 0);
    g_string_free(dialogue->unsent, TRUE);
    g_free(dialogue);
    return ending;
}

void dialogue_say(Dialogue *dialogue, const char *format, ...) {
    gsize start = dialogue->unsent->len;
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(dialogue->unsent, format, arguments);
    va_end(arguments);
    log_line(dialogue, ">>", dialogue->unsent->str + start);
    g_string_append_c(dialogue->unsent, '\n');
}

void dialogue_allow(Dialogue *dialogue, gint64 wait_us) {
    dialogue->deadline = g_get_monotonic_time() + wait_us;
}

char *dialogue_read(Dialogue *dialogue) {
    send_queued(dialogue);
    char *line = NULL;
    if (dialogue->status == PROCESS_OK)
        dialogue->status =
            process_read_line(dialogue->process, dialogue->deadline, dialogue->cancel, &line);
    if (dialogue->status != PROCESS_OK)
        return NULL;
    log_line(dialogue, "<<", line);
    if (*line) {
        char *slot = dialogue->recent[dialogue->lines_read++ % DIALOGUE_RECENT_LINES];
        size_t length = strnlen(line, DIALOGUE_RECENT_BYTES - 1);
        memcpy(slot, line, length);
        slot[length] = '\0';
    }
    return line + strspn(line, " \t");
}

bool dialogue_await(Dialogue *dialogue, const char *expected) {
    for (const char *line; (line = dialogue_read(dialogue));)
        if (g_str_equal(line, expected))
            return true;
    return false;
}

bool dialogue_forgive(Dialogue *dialogue, ProcessStatus expected) {
    if (dialogue->status != expected)
        return false;
    dialogue->status = PROCESS_OK;
    return true;
}

char *dialogue_last_output(const Dialogue *dialogue) {
    guint read = dialogue->lines_read;
    GString *text = g_string_new(read ? "Its last output:" : "It printed nothing.");
    for (guint i = read - MIN(read, DIALOGUE_RECENT_LINES); i < read; i++) {
        g_autofree char *line = text_line(dialogue->recent[i % DIALOGUE_RECENT_LINES]);
        g_string_append_printf(text, "\n    %s", line);
    }
    return g_string_free(text, FALSE);
}

char *dialogue_word(char **text) {
    char *word = *text;
    while (*word == ' ' || *word == '\t')
        word++;
    char *end = word;
    while (*end && *end != ' ' && *end != '\t')
        end++;
    *text = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

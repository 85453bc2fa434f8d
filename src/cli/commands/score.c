// sts_rating score: answers each line of stdin, a position with a reply, with what it earns.
#include "base/text.h"
#include "cli/command.h"
#include "render/rating/positions.h"

enum { MAX_LINE_MIB = 64 };

static bool is_too_long(const GString *line) {
    return line->len > MAX_LINE_MIB << 20;
}

// Returns as soon as the line is there, since the other side may be waiting for the result.
static bool read_line(GString *line) {
    g_string_truncate(line, 0);
    int byte;
    while ((byte = getchar()) != EOF && byte != '\n')
        if (!is_too_long(line))
            g_string_append_c(line, byte ? (char)byte : ' ');
    return byte != EOF || line->len > 0;
}

static bool score_line(const GString *line) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Reward) reward =
        is_too_long(line)
            ? refuse_null(&error, ERROR_INPUT, "the line is longer than %d MiB", MAX_LINE_MIB)
            : reward_new(line->str + text_mark_length(line->str), &error);
    if (reward)
        reward_print(stdout, reward);
    else
        reward_print_error(stdout, error->message);
    return reward;
}

static Status run(G_GNUC_UNUSED Arguments *arguments, G_GNUC_UNUSED GError **error) {
    g_autoptr(GString) line = g_string_new(NULL);
    Status status = STATUS_DONE;
    while (fflush(stdout) == 0 && read_line(line)) {
        const char *text = line->str + text_mark_length(line->str);
        if (text[strspn(text, " \t\r")] && !score_line(line))
            status = STATUS_BAD_INPUT;
    }
    return status;
}

const Command score_command = {
    .name = "score",
    .summary = "Score a model's replies one by one, as JSON Lines",
    .usage = "< LINES",
    .examples = "sts_rating positions --json | jq -c '.positions[] | .reply = \"e4\"' >lines\n"
                "sts_rating score <lines\n",
    .run = run,
};

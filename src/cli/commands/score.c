// sts_rating score: answers each line of stdin, a position with a reply, with what it earns.
#include "cli/command.h"
#include "os/input.h"
#include "render/rating/positions.h"

enum { MAX_LINE_MIB = 64 };

// Answers at once, since the other side may be waiting for the result.
static bool score_next_line(TextFile *input) {
    g_autoptr(GError) error = NULL;
    if (text_file_next_line(input, &error) && !input->line->str[strspn(input->line->str, " \t")])
        return true;
    g_autoptr(Reward) reward = error ? NULL : reward_new(input->line->str, &error);
    if (reward)
        reward_print(stdout, reward);
    else
        reward_print_error(stdout, error->message);
    while (input->is_cut)
        text_file_next_line(input, NULL);
    return reward;
}

static Status run(G_GNUC_UNUSED Arguments *arguments, G_GNUC_UNUSED GError **error) {
    TextFile *input = input_file();
    input->max_bytes = MAX_LINE_MIB << 20;
    Status status = STATUS_DONE;
    while (fflush(stdout) == 0 && !input->ended)
        if (!score_next_line(input))
            status = STATUS_BAD_INPUT;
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

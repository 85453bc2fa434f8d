#include "player/llm/traffic.h"

#include "base/pattern.h"
#include "chess/diagram/image.h"
#include "player/llm/dialogue.h"

#include <math.h>

enum {
    MOVE_TOKENS = 5,             // "Final answer: Nf3"
    MESSAGE_TOKENS = 5,          // what a chat template puts around a message
    TOOL_TOKENS = 100,           // the tool's declaration
    PIXELS_PER_IMAGE_TOKEN = 750 // Anthropic's rule
};

// A FEN or a diagram takes far more tokens for its length than prose. So a word counts as one, and
// so does a digit, a sign, a line end, or a pair of letters outside a word.
static double tokens_in(const char *text) {
    static Pattern token = {"(?<![^\\s\"])(?-i:[A-Z]?[a-z]{2,9})(?![\\w/])|[a-z]{1,2}|\\n|[^\\s]"};
    g_autoptr(GString) source = g_string_new(text);
    double count = 0;
    for (Span span = {0}; pattern_next(&token, source, &span);)
        count++;
    return count;
}

static double message_tokens(const char *text) {
    double pixels = strstr(text, IMAGE_PLACE) ? BOARD_IMAGE_PIXELS * BOARD_IMAGE_PIXELS : 0;
    return MESSAGE_TOKENS + tokens_in(text) + ceil(pixels / PIXELS_PER_IMAGE_TOKEN);
}

static double prompt_tokens(const Dialogue *dialogue, PromptKind kind) {
    PromptFacts facts = dialogue->facts;
    facts.problem = "Your reply gave no single move as its answer.";
    g_autofree char *text = prompt_fill(&dialogue->model->prompts, kind, &facts, true);
    return message_tokens(text);
}

static double first_input(const Dialogue *dialogue) {
    const Ask *ask = &dialogue->ask;
    double tokens = message_tokens(field_text(json_array_get(ask->messages, 0), "content", ""));
    if (dialogue->model->endpoint->wire->continues_text)
        return tokens - MESSAGE_TOKENS;
    return tokens + MESSAGE_TOKENS + (ask->system ? message_tokens(ask->system) : 0) +
           (ask->tool == TOOL_ABSENT ? 0 : TOOL_TOKENS);
}

// A retry repeats the conversation, but that of a completion starts afresh.
static Traffic most_direct(const Dialogue *dialogue, double first, double limit) {
    double tries = dialogue->model->max_attempts, retry = prompt_tokens(dialogue, PROMPT_RETRY);
    double input = dialogue->model->endpoint->wire->continues_text
                       ? first + (tries - 1) * retry
                       : tries * first + tries * (tries - 1) / 2 * (limit + retry);
    return (Traffic){tries, input, tries * limit};
}

// The dearest way to spend the budget is early, with short turns after that which repeat it all.
// The last turn may pass the budget, and the forced answer comes on top.
static Traffic most_agent(const Dialogue *dialogue, double first, double limit) {
    const Model *model = dialogue->model;
    double reminder = prompt_tokens(dialogue, PROMPT_CONTINUE), written = 0;
    Traffic most = {0};
    for (gint64 turn = 0; turn <= model->max_turns; turn++) {
        most.requests++;
        most.input_tokens += first + written + (double)turn * reminder;
        written += limit;
        if (turn + 1 < model->max_turns)
            written = fmin(written, (double)model->budget);
    }
    most.output_tokens = written;
    return most;
}

// The most tokens that the request allows in the reply, or 0.
static gint64 reply_limit(const Model *model, const Ask *ask) {
    g_autoptr(json_t) body = model_body(model, ask);
    gint64 limit = MAX(wire_count(body, "max_tokens"), wire_count(body, "max_completion_tokens"));
    return MAX(limit, wire_count(body, "max_output_tokens"));
}

TrafficRange traffic_of(const PlayerSpec *spec, const Request *request) {
    const Model *model = spec->prepared;
    g_autoptr(Dialogue) dialogue = dialogue_new(model, request, NULL);
    gint64 stated = reply_limit(model, &dialogue->ask);
    double first = first_input(dialogue), limit = stated ? (double)stated : ASSUMED_REPLY_TOKENS;
    return (TrafficRange){{1, first, fmin(MOVE_TOKENS, limit)},
                          (model->is_agent ? most_agent : most_direct)(dialogue, first, limit),
                          .assumes_limit = !stated};
}

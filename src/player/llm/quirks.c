#include "player/llm/quirks.h"

#include "base/pattern.h"

enum {
    LEAST_ROOM = 64,            // tokens; with fewer, the context counts as full
    DENSEST_BYTES_PER_TOKEN = 2 // as in chess notation
};

void quirks_apply(KnownQuirks *learnt, Ask *ask) {
    gint most = g_atomic_int_get(&learnt->most_tokens);
    ask->quirks = (guint)g_atomic_int_get(&learnt->quirks);
    if (most)
        ask->max_tokens = MIN(ask->max_tokens, most);
}

void quirks_learn(KnownQuirks *learnt, const Ask *ask, const Reply *reply) {
    guint quirks = ask->quirks | (reply->hides_thinking && !ask->effort ? QUIRK_THINKS_UNASKED : 0);
    guint fresh = quirks & ~g_atomic_int_or(&learnt->quirks, quirks);
    g_atomic_int_set(&learnt->has_replied, 1);
    if (fresh & QUIRK_FORGETS_REASONING)
        g_warning("%s cannot take back its reasoning, so each turn reasons afresh", ask->model);
}

// The first group of the match, or 0.
static gint64 number_in(Pattern *pattern, const char *text) {
    g_auto(GStrv) groups = pattern_groups(pattern, text);
    return groups ? g_ascii_strtoll(groups[1], NULL, 10) : 0;
}

// Some servers refuse a request whose input and limit together exceed the context.
static void make_room(Ask *ask, gsize bytes, const char *complaint) {
    static Pattern about_limit = {"max_\\w*tokens|output tokens|the (?:completion|output)"};
    static Pattern states_context = {"(?:context length (?:is|of)|\\d >|must be <=) (\\d{1,9})"};
    // vLLM's "at least N input tokens" is only where it stopped counting.
    static Pattern states_input = {
        "(?|(?:has|contains) (\\d{1,9}) input tokens|limit: (\\d{1,9}) \\+|"
        "(\\d{1,9}) (?:in (?:the messages|your prompt)|.inputs. tokens))"};
    if (!pattern_occurs(&about_limit, complaint))
        return;
    gint64 input = number_in(&states_input, complaint),
           context = number_in(&states_context, complaint);
    gint64 room = context - (input ? input : (gint64)bytes / DENSEST_BYTES_PER_TOKEN);
    if (room >= ask->max_tokens || !context || (!input && room < ask->max_tokens / 2))
        room = ask->max_tokens / 2;
    if (room >= LEAST_ROOM)
        ask->max_tokens = room;
}

static void obey_limit(KnownQuirks *learnt, Ask *ask, const char *complaint) {
    static Pattern states_limit = {
        "max_\\w*tokens.{0,80}?(?:\\d > |at most |equal to .?|<= |\\[1, |greater than [a-z_=]+)"
        "(\\d{1,9})"};
    gint64 most = number_in(&states_limit, complaint);
    if (!most || most >= ask->max_tokens)
        return;
    ask->max_tokens = most;
    if (g_atomic_int_exchange(&learnt->most_tokens, (gint)most) != most)
        g_message("%s allows at most %d tokens in a reply", ask->model, (gint)most);
}

void quirks_adapt(KnownQuirks *learnt, Ask *ask, gsize bytes, const GError *complaint) {
    static struct {
        Quirk quirk;
        Pattern pattern;
    } signs[] = {
        {QUIRK_NO_DISPLAY, {"\\bdisplay\\b"}},
        {QUIRK_THINKING_BUDGET, {"adaptive|support the effort parameter|output_config: extra"}},
        {QUIRK_FORGETS_REASONING,
         {"all_turns|reasoning\\.context|messages\\W{1,4}\\d.{0,120}reasoning"}},
        {QUIRK_OTHER_LIMIT,
         {"(?:unsupported|unrecognized|unknown|extra)\\D{0,60}max_(?:completion_)?tokens|"
          "max_(?:completion_)?tokens\\D{0,40}(?:not (?:supported|permitted|allowed)|unsupported)|"
          "use \\W?max_completion_tokens"}},
        {QUIRK_NO_STREAM, {"\\bstream(?:_options|ing)?\\b"}},
    };
    if (g_error_matches(complaint, SERVER_ERROR, END_CONTEXT_FULL))
        make_room(ask, bytes, complaint->message);
    if (!g_error_matches(complaint, SERVER_ERROR, SERVER_REJECTED))
        return;
    obey_limit(learnt, ask, complaint->message);
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (!(ask->quirks & signs[i].quirk) &&
            pattern_occurs(&signs[i].pattern, complaint->message)) {
            ask->quirks |= signs[i].quirk;
            return;
        }
    }
}

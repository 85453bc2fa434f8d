#include "player/llm/reading/thoughts.h"

#include "base/pattern.h"
#include "player/llm/reading/move_patterns.h"

#define TOKEN(names) "<\\|(?:" names ")\\|>"

// Each family's way to begin its reasoning, and to end that or begin its answer. Marks that start
// unalike have rows of their own, since one start is found much faster than either of two.
static struct {
    Pattern pattern;
    const char *replacement;
} marks[] = {
    // DeepSeek, Qwen, GLM; <seed:think>, MiniMax's <mm:think>, Hunyuan's <think:ID>,
    // <longcat_think>
    {{"< ?(/?)(?!no_)(?:\\w{1,12}[:_])?think(?:ing)?(?:[: ][^<>\\n]{0,80}+)?>"}, "<$1think>"},
    // Kimi, Mistral
    {{"◁(/?)think▷"}, "<$1think>"},
    {{"(?-i)\\[(/?)THINK]"}, "<$1think>"},
    // gpt-oss, also as it reads without its special tokens
    {{TOKEN("channel") " ?(?:analysis|commentary)"}, "<think>"},
    {{"(?-i)\\A\\s*+analysis(?=[A-Z])"}, "<think>"},
    {{TOKEN("channel") " ?final(?: ?" TOKEN("constrain") "\\w*+)?|(?-i)assistantfinal"},
     "</think>"},
    // Muse
    {{"to=self" TOKEN("message")}, "<think>"},
    {{"to=user" TOKEN("message")}, "</think>"},
    // Gemma, MedGemma
    {{"<\\|channel>|<unused94>"}, "<think>"},
    {{"<channel\\|>|<unused95>"}, "</think>"},
    // Kimi K3
    {{TOKEN("open") " ?think"}, "<think>"},
    {{TOKEN("close") " ?think|" TOKEN("open") " ?response"}, "</think>"},
    // Cohere, OpenThinker, Apertus, Inkling, Solar
    {{TOKEN("start_thinking|begin_of_thought|inner_prefix|content_thinking|think")}, "<think>"},
    {{TOKEN("end_thinking|end_of_thought|inner_suffix|content_text|content|/think")}, "</think>"},
    // Apriel, Granite
    {{"(?-i)\\[BEGIN FINAL RESPONSE]|\\bHere is my response:"}, "</think>"},
    // GLM
    {{TOKEN("begin_of_box")}, "\\boxed{"},
    {{TOKEN("end_of_box")}, "}"},
    // What ends a turn or frames a message
    {{TOKEN("start|begin|open|close") " ?[a-z]*+|<(?:\\||｜)[^<>\\s]{1,40}+>|</s>|\\[e~\\[|"
                                      "<(?:turn\\||end_of_turn|(?:seed:)?eos)>|"
                                      "\\[END FINAL RESPONSE]"},
     "\n"},
};

static Pattern tag = {
    "</?(think|thoughts?|thought_process|chain_of_thought|reason(?:ing)?|analysis|"
    "reflection|scratchpad|inner_monologue)>"};

static GString *with_plain_marks(const char *text) {
    GString *plain = g_string_new(text);
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        pattern_replace(&marks[i].pattern, plain, marks[i].replacement);
    return plain;
}

GString *thoughts_remove(const char *text) {
    g_autoptr(GString) whole = with_plain_marks(text);
    GString *kept = g_string_new(NULL);
    g_autofree char *open = NULL; // the name of the block that the text is in
    gsize from = 0;
    for (Span span = {0}; pattern_next(&tag, whole, &span); from = span.end) {
        g_autofree char *name = span_group(&span, whole);
        bool closes = whole->str[span.group_start - 1] == '/';
        if (open) {
            if (closes && g_ascii_strcasecmp(name, open) == 0)
                g_clear_pointer(&open, g_free);
        } else if (closes) {
            g_string_truncate(kept, 0); // the chat template wrote the opening tag
        } else {
            g_string_append_len(kept, whole->str + from, (gssize)(span.start - from));
            g_string_append_c(kept, '\n');
            open = g_steal_pointer(&name);
        }
    }
    return open ? kept : g_string_append(kept, whole->str + from);
}

// Of the two signs that a text without marks was cut off, how many it shows.
static int signs_of_a_cut(const char *text) {
    static Pattern several = {"(?:[^\\d\\s.]|[a-h][1-8])[.!?]\\s++\\w|\\w:?\\n\\s*+\\w"};
    static Pattern ended = {"(?:[]).!#+*`\"}>$]|" NOTATION
                            "[^\\w\\s,;:(-]{0,4}+ ?[^\\x00-\\x7f]{0,8}+)\\s{0,40}+\\z"};
    g_autoptr(GString) plain = with_plain_marks(text);
    if (pattern_occurs(&tag, plain->str))
        return 0;
    Span near_end = {.end = plain->len - MIN(plain->len, 64)};
    return pattern_occurs(&several, plain->str) + !pattern_next(&ended, plain, &near_end);
}

bool thoughts_look_cut(const char *text) {
    return signs_of_a_cut(text) == 2;
}

bool thoughts_may_be_cut(const char *text) {
    return signs_of_a_cut(text) > 0;
}

// A wire format: how one API spells a request and a reply.
#pragma once

#include "chess/answer.h"
#include "player/llm/wire/assembly.h"
#include "player/llm/wire/request_end.h"

#define TOOL_NAME "submit_answer"
#define TOOL_DESCRIPTION "Submit your move. The first submission is final."
// Stands for a reply without text, since providers refuse an empty turn.
#define NO_TEXT "(no reply)"
// Stays in the text of a prompt, to mark where the picture goes.
#define IMAGE_PLACE "{board_image}"

typedef enum { TOOL_ABSENT, TOOL_OFFERED, TOOL_FORCED } ToolUse;

// How a model departs from what its wire format assumes.
typedef enum {
    QUIRK_THINKING_BUDGET = 1 << 0,   // Claude up to 4.5 takes a budget of tokens for an effort
    QUIRK_NO_DISPLAY = 1 << 1,        // it cannot be asked to show its thinking
    QUIRK_THINKS_UNASKED = 1 << 2,    // and shows that only when asked
    QUIRK_FORGETS_REASONING = 1 << 3, // GPT before 5.4 drops that of earlier turns
    QUIRK_OTHER_LIMIT = 1 << 4,       // its chat endpoint has the other name for max_tokens
    QUIRK_NO_STREAM = 1 << 5,         // it cannot stream, or not with the counts of tokens
} Quirk;

// One request. Everything is borrowed.
typedef struct {
    const char *model;
    const char *system;      // or NULL
    const char *image;       // the board as a PNG in base64, or NULL
    json_t *messages;        // wire_message objects, and items from Reply.replay
    gint64 max_tokens;       // 0 leaves it to the server where that is allowed
    const char *limit_field; // what the provider's chat endpoint calls max_tokens
    double temperature;      // negative leaves it to the server
    const char *effort;      // or NULL
    bool thinks;             // the user asked for reasoning, so switch it on
    bool nested_effort;      // the provider's chat endpoint takes reasoning.effort
    ToolUse tool;
    bool stream;
    guint quirks;
} Ask;

typedef struct {
    gint64 input, cached, cache_write; // the first includes the others
    gint64 output, reasoning;          // likewise
} Usage;

typedef struct {
    GString *text;
    GString *reasoning;
    char *submission;    // the answer in the first call of the tool; NULL without one
    char *other_tool;    // the name of a tool that it called but does not have, or NULL
    char *broken_call;   // the arguments of a call that hold no answer, or NULL
    json_t *replay;      // the turn as the next request must repeat it, without tool calls
    RequestEnd ending;   // one of the model's own results
    bool is_doubtful;    // no end was stated, and by its text it may have been cut off
    bool hides_thinking; // it thought, and the text of that was left out
    char *complaint;     // the provider's message, when the ending came as an error; or NULL
    const char *version; // see wire_version
    Usage usage;
    bool is_estimated; // the server gave no count of the input
    gint64 time_us;    // of the request that worked
} Reply;

typedef struct {
    const char *name; // as --api spells it
    const char *path;
    bool continues_text;        // no roles and no tools
    const char *const *efforts; // those to try for the lowest, in order; ended by NULL
    // Adds all but the model, temperature and stream members.
    void (*write)(const Ask *ask, json_t *body);
    // Folds one event of a stream into the document that a plain reply would have been.
    void (*fold)(Assembly *assembly, const char *type, json_t *event);
    // Takes what it can from `document`, and gives the provider's name for how the reply ended,
    // which is borrowed. NULL when it is no reply of this format.
    const char *(*read)(json_t *document, Reply *reply);
} Wire;

extern const Wire chat_wire, completions_wire, responses_wire, messages_wire;

// NULL for an unknown name.
const Wire *wire_named(const char *name);
// These three return new references.
json_t *wire_request(const Wire *wire, const Ask *ask);
json_t *wire_message(const char *role, const char *text);
json_t *wire_tool_schema(void);

// The messages of `ask`, as a new array. One that shows the picture has a list of parts for its
// content: objects with the type `text_type`, and what `image_part` makes of the base64.
json_t *wire_messages(const Ask *ask, const char *text_type, json_t *(*image_part)(const char *));
// The same in Chat's form, with the system prompt first.
json_t *chat_messages(const Ask *ask);
// A new reference.
json_t *wire_image_url(const char *base64);

// The model that a reply says it is from. Interned, or NULL.
const char *wire_version(const json_t *document);
// A token count, made safe to add up.
gint64 wire_count(const json_t *object, const char *key);
// Appends a string, or the "text" of each part in an array.
void wire_gather(GString *text, json_t *content);

// Messages needs a limit on each reply. This one leaves room for `effort`, which may be NULL.
gint64 messages_reply_tokens(const char *effort);

// OpenAI's usage, whose members begin with `input` and `output`.
Usage usage_read(const json_t *usage, const char *input, const char *output);
Effort usage_effort(const Usage *usage);

Reply *reply_new(void);
void reply_free(Reply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reply, reply_free)

// Notes a tool call. `arguments` is an object, or a string that should hold one.
void reply_add_call(Reply *reply, const char *name, json_t *arguments);
// The bytes that the model wrote.
gsize reply_bytes(const Reply *reply);
// The text, or NO_TEXT when it is blank. Borrowed.
const char *reply_text(const Reply *reply);

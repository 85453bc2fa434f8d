// A wire format: how one API spells a request and a reply.
#pragma once

#include "player/llm/assembly.h"

#define TOOL_NAME "submit_answer"
#define TOOL_DESCRIPTION "Submit your move. The first submission is final."
// Stands for a reply without text, since providers refuse an empty turn.
#define NO_TEXT "(no reply)"

typedef enum { TOOL_ABSENT, TOOL_OFFERED, TOOL_FORCED } ToolUse;

// One request. Everything is borrowed.
typedef struct {
    const char *model;
    json_t *messages;        // wire_message objects, and items from Reply.replay
    gint64 max_tokens;       // 0 leaves it to the server where that is allowed
    const char *limit_field; // what the provider's chat endpoint calls max_tokens
    double temperature;      // negative leaves it to the server
    const char *effort;      // or NULL
    bool thinks;             // the user asked for reasoning, so switch it on
    bool nested_effort;      // the provider's chat endpoint takes reasoning.effort
    ToolUse tool;
    bool stream;
} Ask;

typedef enum { END_NORMAL, END_CUT_OFF, END_REFUSED, END_CONTEXT_FULL } ReplyEnding;

typedef struct {
    gint64 input, cached, output, reasoning; // input includes cached, and output reasoning
} Usage;

typedef struct {
    GString *text;
    GString *reasoning;
    char *submission; // the answer in the first call of the tool; NULL without one
    char *other_tool; // the name of a tool that it called but does not have, or NULL
    json_t *replay;   // the turn as the next request must repeat it, without tool calls
    ReplyEnding ending;
    char *complaint; // the provider's message, when the ending came as an error; or NULL
    Usage usage;
    gint64 time_us; // of the request that worked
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
    // False when `document` is no reply of this format.
    bool (*read)(json_t *document, Reply *reply);
} Wire;

extern const Wire chat_wire, completions_wire, responses_wire, messages_wire;

// NULL for an unknown name.
const Wire *wire_named(const char *name);
// These three return new references.
json_t *wire_request(const Wire *wire, const Ask *ask);
json_t *wire_message(const char *role, const char *text);
json_t *wire_tool_schema(void);

// A token count, made safe to add up.
gint64 wire_count(const json_t *object, const char *key);
// Appends a string, or the "text" of each part in an array.
void wire_gather(GString *text, json_t *content);

// Shared by the chat and completions formats.
void choices_fold(Assembly *assembly, json_t *event);
json_t *choices_read(json_t *document, Reply *reply);
void choices_ask_usage(const Ask *ask, json_t *body);

Reply *reply_new(void);
void reply_free(Reply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reply, reply_free)

// Notes a tool call. `arguments` is an object, or a string that should hold one.
void reply_add_call(Reply *reply, const char *name, json_t *arguments);
// The text, or NO_TEXT when it is blank. Borrowed.
const char *reply_text(const Reply *reply);

// The conversation about one move: what the model will see next, and the Answer that grows with it.
#pragma once

#include "player/llm/call.h"
#include "player/llm/reading/judge.h"

typedef struct {
    const Model *model;
    const Request *request;
    HttpClient *client;
    Ask ask;           // the next request, which owns its messages
    PromptFacts facts; // for the next prompt
    Answer *answer;    // no answer until a mode says otherwise
    gint64 last_input; // the server's count for these messages when they were last sent, or 0
    char *image;       // the request's, or NULL
    bool has_reply;
} Dialogue;

// Starts with the prompt that states the position. The arguments stay the caller's.
Dialogue *dialogue_new(const Model *model, const Request *request, HttpClient *client);
void dialogue_free(Dialogue *dialogue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dialogue, dialogue_free)

// Adds a prompt, joined to the last message if that is the user's too. Each message states the
// position, since a server may drop the earlier ones. `problem` may be NULL.
void dialogue_say(Dialogue *dialogue, PromptKind kind, const char *problem);
// Drops the messages but not the transcript, and states the position again with `kind`.
void dialogue_restart(Dialogue *dialogue, PromptKind kind, const char *problem);
// Sends the messages, and adds the reply to the transcript and the effort. Fails as model_call
// does.
Reply *dialogue_send(Dialogue *dialogue, GError **error);

// judge_attempt on the dialogue's answer.
char *dialogue_judge(Dialogue *dialogue, const char *written, RequestEnd ending);

// The two modes. They leave their result in the dialogue's answer.
bool direct_play(Dialogue *dialogue, GError **error);
bool agent_play(Dialogue *dialogue, GError **error);

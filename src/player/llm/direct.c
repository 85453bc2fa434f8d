// Direct mode: ask for a move, and ask again while the reply holds no legal one.
#include "player/llm/dialogue.h"

#include "player/llm/reading/move_patterns.h"
#include "player/llm/reading/thoughts.h"

// A completion is retried on the same text, so only a higher temperature can change it.
static double temperature_after(double start, int failures) {
    return MIN(start + MIN(0.25 * failures, 1), 2);
}

static void ask_again(Dialogue *dialogue, Reply *reply, const char *problem) {
    const Model *model = dialogue->model;
    if (model->endpoint->wire->continues_text) {
        dialogue->ask.temperature =
            temperature_after(model->ask.temperature, dialogue->answer->effort.attempts);
        dialogue_restart(dialogue, PROMPT_RETRY, problem);
        return;
    }
    g_autoptr(GString) said = thoughts_remove(reply->text->str);
    g_string_assign(reply->text, g_strstrip(said->str));
    json_array_append_new(dialogue->ask.messages, wire_message("assistant", reply_text(reply)));
    dialogue_say(dialogue, PROMPT_RETRY, problem);
}

// When the earlier attempts fill the context, the model goes on without them.
static Reply *send_attempt(Dialogue *dialogue, const char *problem, GError **error) {
    g_autoptr(Reply) reply = dialogue_send(dialogue, error);
    if (!reply || !reply->complaint || json_array_size(dialogue->ask.messages) == 1)
        return g_steal_pointer(&reply);
    const Request *request = dialogue->request;
    dialogue_restart(dialogue, prompt_opening_kind(request->game, request->in_game), NULL);
    dialogue_say(dialogue, PROMPT_RETRY, problem);
    return dialogue_send(dialogue, error);
}

bool direct_play(Dialogue *dialogue, GError **error) {
    const Request *request = dialogue->request;
    Answer *answer = dialogue->answer;
    g_autofree char *problem = NULL;
    for (;;) {
        g_autoptr(Reply) reply = send_attempt(dialogue, problem, error);
        if (!reply)
            return false;
        if (reply->complaint)
            return true; // the model never saw this retry, so its last attempt stands
        RequestEnd ending;
        g_autofree char *written =
            judge_find_move(dialogue->model->endpoint->wire, request->game, reply, &ending);
        bool resigns = g_strcmp0(written, RESIGNATION) == 0;
        if (resigns && request->in_game) {
            answer->effort.attempts++;
            answer->outcome = OUTCOME_NO_ANSWER;
            answer->resigned = true;
            judge_explain(answer, "resigned");
            return true;
        }
        g_free(problem);
        problem = dialogue_judge(dialogue, resigns ? NULL : written, ending);
        if (!problem || answer->effort.attempts == dialogue->model->max_attempts)
            return true;
        ask_again(dialogue, reply, problem);
    }
}

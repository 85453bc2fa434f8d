#include "player/llm/dialogue.h"

#include "base/text.h"
#include "chess/notation.h"

enum { DETAIL_LENGTH = 80 };

Dialogue *dialogue_new(const Model *model, const Request *request, HttpClient *client) {
    Dialogue *dialogue = g_new(Dialogue, 1);
    *dialogue = (Dialogue){.model = model,
                           .request = request,
                           .client = client,
                           .ask = model->ask,
                           .facts = {.game = request->game, .budget = model->budget},
                           .answer = answer_new(OUTCOME_NO_ANSWER, MOVE_NONE)};
    dialogue->ask.messages = json_array();
    dialogue->answer->transcript = transcript_new();
    dialogue_say(dialogue, prompt_opening_kind(request->game, request->in_game), NULL);
    return dialogue;
}

void dialogue_free(Dialogue *dialogue) {
    if (!dialogue)
        return;
    json_decref(dialogue->ask.messages);
    answer_free(dialogue->answer);
    g_free(dialogue);
}

static void record(Dialogue *dialogue, const char *role, const char *text) {
    g_autofree char *redacted = endpoint_redact(dialogue->model->endpoint, text);
    transcript_add(dialogue->answer->transcript, role, redacted);
}

void dialogue_say(Dialogue *dialogue, PromptKind kind, const char *problem) {
    PromptFacts facts = dialogue->facts;
    facts.problem = problem;
    facts.used = dialogue->answer->effort.output_tokens;
    g_autofree char *text = prompt_fill(&dialogue->model->prompts, kind, &facts);
    record(dialogue, "user", text);
    json_t *messages = dialogue->ask.messages;
    json_t *last = json_array_get(messages, json_array_size(messages) - 1);
    if (g_str_equal(field_text(last, "role", ""), "user")) { // many chat templates need turns
        g_autofree char *joined = g_strjoin("\n\n", field_text(last, "content", ""), text, NULL);
        field_set_text(last, "content", joined);
    } else {
        json_array_append_new(messages, wire_message("user", text));
    }
}

void dialogue_restart(Dialogue *dialogue, PromptKind kind, const char *problem) {
    json_array_clear(dialogue->ask.messages);
    dialogue_say(dialogue, kind, problem);
}

static void account(Dialogue *dialogue, const Reply *reply) {
    Effort *effort = &dialogue->answer->effort;
    effort->input_tokens += reply->usage.input;
    effort->cached_tokens += reply->usage.cached;
    effort->output_tokens += reply->usage.output;
    effort->reasoning_tokens += reply->usage.reasoning;
    dialogue->answer->time_us += reply->time_us;
    if (reply->reasoning->len)
        record(dialogue, "reasoning", reply->reasoning->str);
    if (reply->complaint)
        record(dialogue, "server", reply->complaint);
    else if (reply->text->len || !reply->submission)
        record(dialogue, "assistant", reply->text->str);
    if (reply->submission)
        record(dialogue, TOOL_NAME, reply->submission);
}

Reply *dialogue_send(Dialogue *dialogue, GError **error) {
    const Model *model = dialogue->model;
    g_autoptr(Reply) reply =
        model_call(model, dialogue->client, &dialogue->ask, dialogue->request->cancel, error);
    if (!reply)
        return NULL;
    bool is_first = dialogue->answer->transcript->len == 1;
    if (is_first && reply->complaint &&
        reply->ending == END_CONTEXT_FULL) // never the model's fault
        return refuse_null(error, ERROR_FATAL,
                           "%s: %s (lower --max-tokens, or enlarge the context)",
                           model->endpoint->shown_url, reply->complaint);
    account(dialogue, reply);
    return g_steal_pointer(&reply);
}

void dialogue_explain(Dialogue *dialogue, const char *detail) {
    g_autofree char *redacted = endpoint_redact(dialogue->model->endpoint, detail);
    g_free(dialogue->answer->detail);
    dialogue->answer->detail = text_excerpt(redacted, DETAIL_LENGTH);
}

char *dialogue_judge(Dialogue *dialogue, const char *written) {
    Answer *answer = dialogue->answer;
    const Position *position = game_position(dialogue->request->game);
    MoveParse parse = written ? move_parse(position, written, &answer->move) : MOVE_INVALID;
    answer->effort.attempts++;
    if (parse == MOVE_PARSED) {
        answer->outcome = OUTCOME_MOVE;
        g_clear_pointer(&answer->detail, g_free);
        return NULL;
    }
    answer->effort.illegal_tries++;
    if (written || !answer->detail)
        dialogue_explain(dialogue, written ? written : "no move in the reply");
    if (written || dialogue->request->in_game)
        answer->outcome = OUTCOME_ILLEGAL;
    if (!written)
        return g_strdup("Your reply gave no single move as its answer.");
    return g_strdup_printf("%s is %s in this position.", answer->detail,
                           parse == MOVE_AMBIGUOUS ? "ambiguous" : "not legal");
}

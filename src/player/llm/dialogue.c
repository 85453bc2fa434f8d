#include "player/llm/dialogue.h"

#include "base/text.h"
#include "chess/notation.h"

#define NO_MOVE_GIVEN "Your reply gave no single move as its answer."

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
    json_t *messages = dialogue->ask.messages;
    json_t *last = json_array_get(messages, json_array_size(messages) - 1);
    bool joins =
        g_str_equal(field_text(last, "role", ""), "user"); // many chat templates need turns
    g_autofree char *text = prompt_fill(&dialogue->model->prompts, kind, &facts, last && !joins);
    record(dialogue, "user", text);
    if (joins) {
        g_autofree char *joined = g_strjoin("\n\n", field_text(last, "content", ""), text, NULL);
        field_set_text(last, "content", joined);
    } else {
        json_array_append_new(messages, wire_message("user", text));
    }
}

void dialogue_restart(Dialogue *dialogue, PromptKind kind, const char *problem) {
    json_array_clear(dialogue->ask.messages);
    dialogue->last_input = 0;
    dialogue_say(dialogue, kind, problem);
}

// Ollama drops the oldest messages when its context is full, and only its count shows that.
static void check_input(Dialogue *dialogue, const Reply *reply) {
    static gint warned;
    gint64 before = dialogue->last_input, now = reply->is_estimated ? 0 : reply->usage.input;
    dialogue->last_input = now;
    if (!now || now >= before)
        return;
    g_autofree char *note = g_strdup_printf(
        "the conversation grew, but the server's count fell from %" G_GINT64_FORMAT
        " to %" G_GINT64_FORMAT " tokens, so it seems to have dropped earlier messages",
        before, now);
    record(dialogue, "server", note);
    if (g_atomic_int_compare_and_exchange(&warned, 0, 1))
        g_warning("%s; enlarge its context (for Ollama, with OLLAMA_CONTEXT_LENGTH)", note);
}

static void account(Dialogue *dialogue, const Reply *reply) {
    check_input(dialogue, reply);
    dialogue->facts.used += reply->usage.output;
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
    g_autoptr(Reply) reply = model_call(model, dialogue->client, &dialogue->ask, dialogue->request,
                                        &dialogue->answer->effort, error);
    if (!reply)
        return NULL;
    bool is_first = dialogue->answer->transcript->len == 1;
    if (is_first && reply->complaint) // never the model's fault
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

// A reply that was cut off or filtered before any move is no illegal move, even in a game.
static char *judge_unfinished(Dialogue *dialogue, RequestEnd ending) {
    Answer *answer = dialogue->answer;
    bool is_refused = ending == END_REFUSED;
    answer->effort.filtered += is_refused;
    answer->effort.cut_off += !is_refused;
    if (answer->outcome == OUTCOME_NO_ANSWER)
        dialogue_explain(dialogue, is_refused ? "refused, or stopped by a content filter"
                                   : ending == END_CUT_OFF
                                       ? "cut off at the token limit before any answer"
                                       : "the context is full");
    return g_strdup(is_refused ? NO_MOVE_GIVEN
                               : "Your reply was cut off before its answer; be brief.");
}

char *dialogue_judge(Dialogue *dialogue, const Reply *reply, const char *written) {
    Answer *answer = dialogue->answer;
    const Position *position = game_position(dialogue->request->game);
    MoveParse parse = written ? move_parse(position, written, &answer->move) : MOVE_INVALID;
    answer->effort.attempts++;
    if (parse == MOVE_PARSED) {
        answer->outcome = OUTCOME_MOVE;
        g_clear_pointer(&answer->detail, g_free);
        return NULL;
    }
    // A completion in direct mode is meant to run into its limit.
    bool is_brief = dialogue->model->endpoint->wire->continues_text && !dialogue->model->is_agent;
    if (!written && reply->ending != END_NORMAL && !(is_brief && reply->ending == END_CUT_OFF))
        return judge_unfinished(dialogue, reply->ending);
    answer->effort.illegal_tries++;
    if (written || answer->outcome == OUTCOME_NO_ANSWER)
        dialogue_explain(dialogue, written ? written : "no move in the reply");
    if (written || dialogue->request->in_game)
        answer->outcome = OUTCOME_ILLEGAL;
    if (!written)
        return g_strdup(NO_MOVE_GIVEN);
    return g_strdup_printf("%s is %s in this position.", answer->detail,
                           parse == MOVE_AMBIGUOUS ? "ambiguous" : "not legal");
}

// Agent mode: the model works within a token budget until it calls the tool, as in Epoch AI's
// Chess Puzzles benchmark.
#include "player/llm/dialogue.h"

#include "base/pattern.h"
#include "player/llm/reading/extract.h"
#include "player/llm/reading/thoughts.h"

enum { FORCED_TOKENS = 16000 };

typedef enum { TURN_GOES_ON, TURN_ENDS_PLAY, TURN_FAILED } Turn;

static gint64 budget_left(const Dialogue *dialogue) {
    return dialogue->model->budget - dialogue->facts.used;
}

// A call in a reply that was cut off may itself be cut short, so it does not count.
static char *submission_of(const Dialogue *dialogue, const Reply *reply) {
    if (dialogue->model->endpoint->wire->continues_text)
        return extract_submission(reply->text->str);
    return reply->ending == END_NORMAL ? g_strdup(reply->submission) : NULL;
}

static void submit(Dialogue *dialogue, const Reply *reply, char *written) {
    g_free(dialogue_judge(
        dialogue, written ? g_strstrip(g_strdelimit(written, "\"'`*", ' ')) : NULL, reply->ending));
}

// Ends the play without a submission, where going on would be pointless.
static bool stops(Dialogue *dialogue, const Reply *reply) {
    bool is_blocked = reply->ending == END_CONTEXT_FULL || reply->ending == END_REFUSED;
    if (!is_blocked && (reply->usage.output || reply->broken_call))
        return false;
    submit(dialogue, reply, NULL);
    if (reply->ending == END_NORMAL)
        judge_explain(dialogue->answer, "an empty reply");
    return true;
}

// `*reply` is set, for the caller to free, unless the turn fails.
static Turn take_turn(Dialogue *dialogue, Reply **reply, GError **error) {
    *reply = dialogue_send(dialogue, error);
    if (!*reply)
        return TURN_FAILED;
    g_autofree char *submission = submission_of(dialogue, *reply);
    if (submission)
        submit(dialogue, *reply, submission);
    if (submission || stops(dialogue, *reply))
        return TURN_ENDS_PLAY;
    json_array_extend(dialogue->ask.messages, (*reply)->replay);
    return TURN_GOES_ON;
}

static Turn compact(Dialogue *dialogue, GError **error) {
    dialogue_say(dialogue, PROMPT_SUMMARISE, NULL);
    g_autoptr(Reply) reply = NULL;
    Turn turn = take_turn(dialogue, &reply, error);
    if (turn != TURN_GOES_ON)
        return turn;
    g_autoptr(GString) summary = thoughts_remove(reply->text->str);
    if (!*g_strstrip(summary->str)) { // better a long history than none
        dialogue_say(dialogue, PROMPT_CONTINUE, NULL);
        return turn;
    }
    const Request *request = dialogue->request;
    dialogue_restart(dialogue, prompt_opening_kind(request->game, request->in_game), NULL);
    dialogue->facts.summary = summary->str;
    dialogue_say(dialogue, PROMPT_RESUME, NULL);
    dialogue->facts.summary = NULL;
    return turn;
}

static void remind(Dialogue *dialogue, const Reply *reply) {
    if (reply->ending != END_CUT_OFF)
        dialogue_say(
            dialogue, PROMPT_CONTINUE,
            reply->broken_call
                ? "The arguments of your call were not a JSON object with the text \"answer\"."
            : reply->other_tool ? "Your only tool is " TOOL_NAME "."
                                : NULL);
    else if (!dialogue->model->endpoint->wire->continues_text) // a text simply goes on
        dialogue_say(dialogue, PROMPT_CONTINUE, "Your reply was cut off.");
}

// Models differ in their lowest effort and in whether a tool can be forced, and a rejected request
// is free. So each rejection gives up one demand, down to a request like the earlier ones.
static bool soften(Dialogue *dialogue, const char *const **effort, const char *complaint) {
    static Pattern about_forcing = {"tool.choice|forc(?:e[ds]|ing)"};
    Ask *ask = &dialogue->ask;
    bool forces = ask->tool == TOOL_FORCED;
    if (forces && (!**effort || pattern_occurs(&about_forcing, complaint))) {
        ask->tool = TOOL_OFFERED;
    } else if (**effort) {
        ++*effort;
    } else if (ask->max_tokens != dialogue->model->ask.max_tokens) {
        ask->max_tokens = dialogue->model->ask.max_tokens;
    } else {
        return false;
    }
    return true;
}

static Reply *demand_answer(Dialogue *dialogue, GError **error) {
    const Model *model = dialogue->model;
    dialogue_say(dialogue, PROMPT_FORCE, NULL);
    dialogue->ask.tool = TOOL_FORCED;
    dialogue->ask.max_tokens = MIN(FORCED_TOKENS, model->ask.max_tokens);
    const char *const *effort = model->endpoint->wire->efforts;
    bool reasons_least = model->ask.effort && !model->ask.thinks;
    for (;;) {
        dialogue->ask.effort = *effort && !reasons_least ? *effort : model->ask.effort;
        g_autoptr(GError) failure = NULL;
        Reply *reply = dialogue_send(dialogue, &failure);
        if (reply)
            return reply;
        if (!error_is(failure, ERROR_INPUT) || !soften(dialogue, &effort, failure->message)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return NULL;
        }
    }
}

// Some servers ignore the demand for a call, so here a move stated in words counts too.
static bool force_answer(Dialogue *dialogue, GError **error) {
    g_autoptr(Reply) reply = demand_answer(dialogue, error);
    if (!reply)
        return false;
    dialogue->answer->effort.forced = true;
    g_autofree char *written = submission_of(dialogue, reply);
    if (!written)
        written = judge_find_move(dialogue->model->endpoint->wire, dialogue->request->game, reply,
                                  &(RequestEnd){0});
    if (written || !stops(dialogue, reply))
        submit(dialogue, reply, written);
    return true;
}

bool agent_play(Dialogue *dialogue, GError **error) {
    const Model *model = dialogue->model;
    for (gint64 turns = 1; budget_left(dialogue) > 0; turns++) {
        g_autoptr(Reply) reply = NULL;
        Turn turn = take_turn(dialogue, &reply, error);
        if (turn != TURN_GOES_ON)
            return turn == TURN_ENDS_PLAY;
        if (turns == model->max_turns || budget_left(dialogue) <= 0)
            break;
        gint64 context = reply->usage.input + reply->usage.output;
        if (!model->compaction_threshold || context < model->compaction_threshold)
            remind(dialogue, reply);
        else if ((turn = compact(dialogue, error)) != TURN_GOES_ON)
            return turn == TURN_ENDS_PLAY;
    }
    return force_answer(dialogue, error);
}

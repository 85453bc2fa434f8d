#include "chess/answer.h"

void effort_add(Effort *total, const Effort *more) {
    total->attempts += more->attempts;
    total->illegal_tries += more->illegal_tries;
    total->cut_off += more->cut_off;
    total->filtered += more->filtered;
    total->forced |= more->forced;
    total->is_estimated |= more->is_estimated;
    total->input_tokens += more->input_tokens;
    total->cached_tokens += more->cached_tokens;
    total->cache_write_tokens += more->cache_write_tokens;
    total->output_tokens += more->output_tokens;
    total->reasoning_tokens += more->reasoning_tokens;
    total->version = more->version ? more->version : total->version;
}

static void message_free(void *data) {
    Message *message = data;
    g_free(message->role);
    g_free(message->text);
    g_free(message);
}

GPtrArray *transcript_new(void) {
    return g_ptr_array_new_with_free_func(message_free);
}

void transcript_add(GPtrArray *transcript, const char *role, const char *text) {
    Message message = {g_strdup(role), g_strdup(text)};
    g_ptr_array_add(transcript, g_memdup2(&message, sizeof message));
}

Answer *answer_new(Outcome outcome, Move move) {
    Answer *answer = g_new0(Answer, 1);
    answer->outcome = outcome;
    answer->move = move;
    return answer;
}

void answer_free(Answer *answer) {
    if (!answer)
        return;
    g_free(answer->detail);
    g_clear_pointer(&answer->lines, g_array_unref);
    g_clear_pointer(&answer->transcript, g_ptr_array_unref);
    g_free(answer);
}

const char *outcome_name(Outcome outcome) {
    static const char *const names[] = {"move", "illegal", "no_answer", "timeout", "crash"};
    return names[outcome];
}

Outcome outcome_from_name(const char *name) {
    Outcome outcome = 0;
    while (outcome < OUTCOME_COUNT && !g_str_equal(name, outcome_name(outcome)))
        outcome++;
    return outcome;
}

// What a model's reply comes to: a move, an illegal try, or no answer. A live reply and a stored
// one are judged alike.
#pragma once

#include "player/class.h"
#include "player/llm/wire/wire.h"

// The move that a reply in direct mode names, as extract.h gives it. `*ending` gets the ending to
// judge it by.
char *judge_find_move(const Wire *wire, const Game *game, const Reply *reply, RequestEnd *ending);
// Counts an attempt, and makes the move `written`, which may be NULL, the answer if it is legal.
// Otherwise returns a sentence for the model on what is wrong, newly allocated.
char *judge_attempt(Answer *answer, const Request *request, const char *written, RequestEnd ending);
// The answer to a position when `reply` is the only attempt.
Answer *judge_reply(const Wire *wire, const Reply *reply, const Request *request);
// Says in the answer why there is no move.
void judge_explain(Answer *answer, const char *detail);

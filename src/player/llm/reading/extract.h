// Finds the move that a model's reply names. An illegal answer is never rescued by a legal move
// elsewhere in the reply. Results are newly allocated: the move as written, RESIGNATION, or NULL
// when the reply names no one move or leaves its choice in doubt.
#pragma once

#include "chess/game.h"

typedef enum { TEXT_WHOLE, TEXT_CUT, TEXT_MAYBE_CUT } TextEnd;
#include "player/llm/reading/move_patterns.h"

// A chat reply's final answer. In one that is not surely whole, only a labelled answer counts.
char *extract_answer(const Game *game, const char *reply, TextEnd end);
// The first new move of a completion. A game's result before any move is a resignation.
char *extract_continuation(const Game *game, const char *reply);
// The argument of the first submit_answer(…) in a completion, whatever it is.
char *extract_submission(const char *reply);

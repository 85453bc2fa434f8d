// A person at the terminal.
#pragma once

#include "player/class.h"

#include <stdio.h>

// Shows the board on `screen` and reads standard input until it has a legal move or a command that
// ends the turn. "quit" and the end of the input are ERROR_INTERRUPTED. Where `wants_undo` is not
// NULL, "undo" sets it, and the answer is then OUTCOME_NO_ANSWER.
Answer *human_ask(FILE *screen, const Request *request, bool *wants_undo, GError **error);

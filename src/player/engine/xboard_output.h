// Reads the lines that an xboard engine prints about a position.
#pragma once

#include "player/engine/engine.h"

// Updates the answer's depth, nodes and exact score from a line of thinking; ignores any other.
// The thought is for engine_pass_on.
Thought xboard_read_thinking(const char *line, Answer *answer);
// What follows "move", "My move is:" or "12. ..."; NULL for any other line.
char *xboard_announced_move(char *line);
// Whether the line resigns or claims a result.
bool xboard_ends_game(const char *line);
// See engine_note_refusal.
void xboard_note_refusal(Engine *engine, const char *line);

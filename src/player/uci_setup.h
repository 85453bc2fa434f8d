// The start of a UCI engine: what it declares, and which of its options are set. See Protocol.
#pragma once

#include "player/engine.h"

bool uci_greet(Channel *channel, Declaration *declared);
// Takes in one line of the greeting, which is changed.
void uci_read_declaration(char *line, Declaration *declared);
bool uci_plan_setup(EngineProgram *program, PlayerSpec *spec, GError **error);

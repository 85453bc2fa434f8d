// The start of a UCI engine: what it declares, and which of its options are set. See Protocol.
#pragma once

#include "player/engine/engine.h"

bool uci_greet(Channel *channel, Declaration *declared);
bool uci_plan_setup(EngineProgram *program, PlayerSpec *spec, GError **error);

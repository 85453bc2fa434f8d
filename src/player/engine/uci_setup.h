// The start of a UCI engine: what it declares, and which of its options are set. See Protocol.
#pragma once

#include "player/engine/engine.h"

bool uci_greet(Channel *channel, Declaration *declared);
bool uci_plan_setup(EngineProgram *program, PlayerSpec *spec, GError **error);
// Time that an engine holds back, or always spends, distorts a short search. Tells each process
// once to keep that to its least, and says whether it did so now.
bool uci_drop_overhead(Engine *engine);

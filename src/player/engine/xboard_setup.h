// The start of an xboard engine: its features, options and dialect. See Protocol.
#pragma once

#include "player/engine/engine.h"

enum { XBOARD_ST_UNIT_MS = 1000 };

// Where known engines leave the protocol, or it has no command.
typedef struct {
    const char *name_prefix;
    const char *depth_command;
    const char *book_off; // NULL when there is no way
} XboardDialect;

const XboardDialect *xboard_dialect(const Declaration *declared);

bool xboard_greet(Channel *channel, Declaration *declared);
bool xboard_plan_setup(EngineProgram *program, PlayerSpec *spec, GError **error);

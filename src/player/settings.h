// The option tables of players. PlayerSpec.settings holds their values.
#pragma once

#include "base/option.h"

extern const Option player_options[];
extern const Option xboard_options[];
extern const Option llm_options[];

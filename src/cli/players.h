// The players that -e names, checked and ready to play.
#pragma once

#include "cli/command.h"

// The PlayerSpec of each -e, of which there must be from `least` to `most`.
GPtrArray *players_named(const Arguments *arguments, guint least, guint most, GError **error);
// The same for a suite's positions, which a file of replies can answer too.
GPtrArray *players_for_suite(const Arguments *arguments, guint count, GError **error);
// For rivals: refuses to give one engine a default limit while another has a typed one.
bool players_check_limits(const Arguments *arguments, const GPtrArray *players, GError **error);

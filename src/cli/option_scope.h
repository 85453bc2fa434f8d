// For commands with several forms: refuses an option that the chosen form would ignore.
#pragma once

#include "cli/command.h"

// `allowed` holds option names, separated by spaces. `subject` names the form in the message.
bool option_scope_check(const Arguments *arguments, const char *allowed, const char *subject,
                        GError **error);

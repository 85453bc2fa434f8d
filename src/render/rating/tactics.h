// The renderers of a rating's solved positions and mates. They show nothing where none applies.
#pragma once

#include "rating/summary/summary.h"

#include <stdio.h>

void tactics_print_text(FILE *stream, const Summary *summary);
// Sets "tactics" and "mates".
void tactics_add_json(json_t *json, const Summary *summary);

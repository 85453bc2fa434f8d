// Tells a model's reasoning from its answer, where the server has left both in one text.
#pragma once

#include <glib.h>
#include <stdbool.h>

// `text` without its reasoning and its chat template's tokens. Newly allocated.
GString *thoughts_remove(const char *text);

// For a reply whose end nobody has stated. A template may open the reasoning in the prompt, so that
// reasoning which is cut off has no mark at all.

// Whether it has several sentences and no mark, and stops in the middle of the last one.
bool thoughts_look_cut(const char *text);
// Whether it has no mark, and is anything but one whole sentence.
bool thoughts_may_be_cut(const char *text);

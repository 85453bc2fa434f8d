// A rating without a server: its requests go to a file, and the replies come from another.
#pragma once

#include "player/llm/export.h"
#include "rating/run/questions.h"

// Writes the requests of `tasks`, an array of guint, with one for each move of a puzzle.
// `*requests` gets their number.
bool offline_export(const Questions *questions, const GArray *tasks, ExportFormat format,
                    const char *path, guint *requests, GError **error);
// Warns of the ids in the players' files of replies that no task asks.
void offline_warn_of_unknown_ids(const Questions *questions);

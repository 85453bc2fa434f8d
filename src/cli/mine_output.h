// What `mine` writes: the suite, its evaluations and a summary.
#pragma once

#include "run/mine.h"

#include <stdio.h>

// The files of the options "output" and "csv". Fails when nothing was found.
bool mine_output_files(const Mined *mined, const MineSettings *settings, const json_t *options,
                       GError **error);

json_t *mine_output_json(const Mined *mined, const MineSettings *settings);
void mine_output_text(FILE *stream, const Mined *mined, const MineSettings *settings);

// Games in the CSV layout of chess_gpt_eval, where player one has White.
#pragma once

#include "match/game_row.h"

#include <stdio.h>

bool games_csv_read(const char *path, GameRowFunc on_game, void *data, GError **error);

void games_csv_write_header(FILE *stream);
void games_csv_write_row(FILE *stream, const GameRow *row);

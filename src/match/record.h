// One game of a match, as its run file holds it.
#pragma once

#include "chess/played.h"
#include "job/record.h"

typedef struct {
    Record record;
    PlayedGame *played;
    guint players[2]; // by colour: which of the header's players
    gint64 pair;      // see GameRow
    char *date;       // as in PGN, or NULL
    gint64 time_ms;
} GameRecord;

void game_record_free(GameRecord *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GameRecord, game_record_free)

// Decoding checks every move.
extern const RecordFormat game_record_format;

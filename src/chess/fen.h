// Forsyth-Edwards Notation. Every position from outside comes through here, so that nothing
// impossible gets further.
#pragma once

#include "base/error.h"
#include "chess/position.h"

typedef struct {
    char text[104];
} FenText;

// What fen_read dropped because the board cannot have it.
typedef enum { FEN_DROPPED_CASTLING = 1, FEN_DROPPED_EN_PASSANT = 2 } FenRepair;

enum { FEN_MAX_CLOCK = 100000 };

// Whether the text opens, after blanks and quotes, with something written like a board.
bool fen_opens(const char *text);

// Reads four fields and any clocks from the start of `*text`, and moves `*text` past them.
// `repairs`, which may be NULL, gets FenRepair bits.
bool fen_read(const char **text, Position *position, unsigned *repairs, GError **error);
// The same for a string that holds nothing else.
bool fen_parse(const char *text, Position *position, GError **error);

FenText fen_format(const Position *position);
// Without the clocks, as in EPD.
FenText fen_format_short(const Position *position);

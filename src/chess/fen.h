// Forsyth-Edwards Notation. Every position from outside comes through here, so that nothing
// impossible gets further.
#pragma once

#include "base/text_file.h"
#include "chess/position.h"

typedef struct {
    char text[104];
} FenText;

// What fen_read changed because the position cannot have it.
typedef enum { FEN_DROPPED_CASTLING = 1, FEN_DROPPED_EN_PASSANT = 2, FEN_CUT_CLOCK = 4 } FenRepair;

enum { FEN_MAX_CLOCK = 100000 };

// Whether the text opens, after blanks and quotes, with something written like a board.
bool fen_opens(const char *text);
// Whether part of a board stands anywhere in the text, which is then no title or remark.
bool fen_occurs(const char *text);

// Reads four fields and any clocks from the start of `*text`, and moves `*text` past them.
// `repairs` gets FenRepair bits for the caller to report; if it is NULL, each is a warning.
bool fen_read(const char **text, Position *position, unsigned *repairs, GError **error);
// The same for a string that holds nothing else.
bool fen_parse(const char *text, Position *position, GError **error);
bool fen_parse_noting(const char *text, Position *position, unsigned *repairs, GError **error);

// Takes the lowest bit off `*repairs` and says it in words; NULL when none is left.
const char *fen_next_repair(unsigned *repairs);
void fen_warn_of_repairs(TextFile *file, guint line, unsigned repairs);

FenText fen_format(const Position *position);
// Without the clocks, as in EPD.
FenText fen_format_short(const Position *position);

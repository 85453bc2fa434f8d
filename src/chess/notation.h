// Moves as text: SAN and coordinates.
#pragma once

#include "base/error.h"
#include "chess/position.h"

typedef struct {
    char text[8];
} MoveText;

typedef enum {
    MOVE_PARSED,
    MOVE_INVALID,   // not written like a move
    MOVE_ILLEGAL,   // written like one, but no legal move fits
    MOVE_AMBIGUOUS, // several legal moves fit
} MoveParse;

MoveText move_coordinates(Move move);
// `move` must be legal.
MoveText move_san(const Position *position, Move move);

// Reads one move: SAN, coordinates or long algebraic (Ng1-f3), in any letter case, with 0-0 or the
// king taking its rook for castling. Capture, check and annotation marks may be wrong or missing.
// Figurines and typeset signs are read too. A promotion without its piece is ambiguous. `*move` is
// MOVE_NONE unless parsed.
MoveParse move_parse(const Position *position, const char *text, Move *move);
// The same, with a message that names the text and the cause.
bool move_read(const Position *position, const char *text, Move *move, GError **error);
// Whether the word passes the turn, as databases and protocols spell that.
bool move_is_null(const char *text);

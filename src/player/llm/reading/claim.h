// Finds the places where a reply says which move it plays. The text has been through plain_rewrite.
// A claim is a span whose group is the move. One without a group announces a choice that cannot be
// read, as in "The best move is to take the knight".
#pragma once

#include "base/pattern.h"
#include "chess/position.h"

// These find the last claim of their kind, and pass over what the model only supposes.

// "Final answer: e4". One without a move counts only as a heading, or when there is no other.
// This and the next give true only for a claim with a move.
bool claim_labelled(const GString *text, const Position *position, Span *claim);
// The JSON key "move". Without one, the claim stays as it is.
bool claim_keyed(const GString *text, const Position *position, Span *claim);
// A last line that holds a move and nothing else.
bool claim_closing(const GString *text, const Position *position, Span *claim);
// "I play e4", "e4 is best", or a move in a code fence. It has no move if another rivals it.
bool claim_stated(const GString *text, const Position *position, Span *claim);
// A move that stands out from all others, in a reply that makes no other claim.
bool claim_implied(const GString *text, const Position *position, Span *claim);

// Whether both name one move, in whatever notation.
bool claims_agree(const GString *text, const Position *position, const Span *one,
                  const Span *other);
// The move as written, newly allocated. NULL without one, or when a second is offered beside it.
char *claim_move(const GString *text, const Position *position, const Span *claim);

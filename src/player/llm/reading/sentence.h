// What the words around a move say about it. The text has been through plain_rewrite, and a span's
// group is the move.
#pragma once

#include "base/pattern.h"
#include "chess/board.h"

// "d4 can follow"
bool sentence_postpones(const GString *text, const Span *span);
// "If c5, I play d4": the move is supposed, postponed, denied, or the opponent's.
bool sentence_is_aside(const GString *text, Color side, const Span *span);
// "d4 is tempting", "d4, but it drops a pawn"
bool sentence_doubts(const GString *text, const Span *span);
// "Overall d4 is best"
bool sentence_concludes(const GString *text, const Span *span);
// "However, d4 keeps more options"
bool sentence_contrasts(const GString *text, const Span *span);
// "White attacks with d4": the move is played, with no word of doubt.
bool sentence_asserts(const GString *text, Color side, const Span *span);
// "I play d4. Let me look again": the reply goes on weighing after the move.
bool sentence_reopens(const GString *text, const Span *span);
// "Nf3.", "Qh7# wins", or the reply's last sentence: no other sentence makes the move a remark.
bool sentence_settles(const GString *text, const Span *span);
// The next "Wait," or "That is illegal" from `span->end` on.
bool sentence_next_retraction(const GString *text, Span *span);

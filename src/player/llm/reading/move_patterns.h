// How a move looks in a model's text, as pieces for patterns. Every repetition in a pattern is
// bounded or possessive, so that matching takes linear time.
#pragma once

#define RESIGNATION "resign"

// A piece letter of another alphabet must not leave a pawn's move behind.
#define NOTATION                                                                                   \
    "(?<![a-z0-9\\x80-\\xff])(?>(?:[o0]-[o0](?:-[o0])?|"                                           \
    "(?:(?:[kqrbnp][a-h]?|[a-h])[1-8]?[-x]?)?[a-h][1-8](?:[=/]?[qrbn]|=?\\([qrbn]\\))?)"           \
    "(?![a-z0-9]))"
#define MARKS "[+#!?]{0,4}+"
#define NUMBER "(?:\\d{1,4} ?\\.{1,4}+ ?)?+(?:\\.{2,3}+ ?)?+"
#define DRESS "[]\\[ *_`\"'$(){}]"
#define DRESSED DRESS "{0,8}+"
// A move after any decoration and move number, as group 1. "The e4 pawn" is none.
#define MOVE                                                                                       \
    DRESSED NUMBER DRESSED "(" NOTATION "|\\b" RESIGNATION "(?=s?\\b))" MARKS                      \
                           "(?![- ](?:pawn|knight|bishop|rook|queen|king|square)\\b)"
// The verb that gives a verdict on a move.
#define IS "(?:is|(?:seems|looks|appears|must|should|would)(?: to be| be| like)?|stands out as)\\b"

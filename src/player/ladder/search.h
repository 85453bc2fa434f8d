// How the built-in opponent chooses a move: by a short search in whole numbers, with the failings
// of a weak player. The same game and seed give the same move on any machine.
#pragma once

#include "chess/game.h"

typedef struct {
    int nodes; // how far it sees; one ply and the captures after it at least
    int noise; // the most, in centipawns, by which it misjudges a move
    // The odds, in thousandths, of overlooking a short step forward, be it its own move or a reply.
    // They are higher for long and backward moves.
    int oversight;
    int lapses;    // the percentage of its moves that it makes with hardly a look at the board
    bool finishes; // it has none of these failings against a bare king
} Skill;

// The position must have a legal move.
Move search_move(const Game *game, Skill skill, guint64 seed);

// Built-in positions that read an engine's evaluation. Each has one capture that any search makes,
// so a search of one ply gives the evaluation of the quiet position that follows.
#pragma once

#include "job/worker.h"

enum { PROBE_BOARDS = 4, PROBE_NO_SCORE = G_MININT };

// Boards that differ by two changes. The first's score less the second's and the third's plus the
// fourth's leaves one term of the evaluation: no value of a man on a square remains. For material
// there are only two boards.
typedef struct {
    int concept;
    int sign;    // 1 when the side to move has the concept, else -1
    int analyst; // what the term is worth to Stockfish, in centipawns
    guint count;
    Position boards[PROBE_BOARDS + 1]; // after `count` of them, the first with its colours flipped
    guint first_score;                 // where theirs stand among an engine's scores
} Probe;

// An array of Probe, which lives as long as the program.
const GArray *probes_built_in(void);
guint probes_score_count(void);
// A new array of int; NULL when the engine cannot search just one ply.
GArray *probes_ask(Worker *worker, guint player);
// NaN where the engine gave none.
double probe_score(const Probe *probe, guint board, const GArray *scores);

static inline const Probe *probe_at(guint index) {
    return &g_array_index(probes_built_in(), Probe, index);
}

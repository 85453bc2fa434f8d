// A fixed piece of work by which to time a processor. It is what engines mostly do: walk the men of
// a bitboard, look up their attacks by a multiplication, shift them, and branch unpredictably.
#pragma once

#include <stdint.h>

enum { YARDSTICK_ENTRIES = 1 << 11 };

// Does `rounds` of the work, at least 1, on a table of random numbers. Returns the next seed.
uint64_t yardstick_run(const uint64_t table[YARDSTICK_ENTRIES], uint64_t seed, uint64_t rounds);

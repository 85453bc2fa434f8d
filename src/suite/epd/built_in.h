// Reads a suite that is compiled in. The program wrote these and a test checks them, so their
// spelling is known and their moves are legal. That makes them several times as quick to read.
#pragma once

#include "suite/collector.h"

bool epd_read_built_in(Reading *reading, GError **error);

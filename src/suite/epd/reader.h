// Reads an EPD file.
#pragma once

#include "suite/collector.h"

enum { EPD_MAX_LINE_BYTES = 64 << 10 };

// Unusable lines go to the findings; an error means that the file cannot be read on.
bool epd_read(Reading *reading, GError **error);

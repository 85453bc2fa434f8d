// The time a position that matches the classic rating's conditions on this processor.
#pragma once

// Runs a benchmark of about a quarter of a second. At least 50 ms, as in the original.
int reference_time_ms(void);

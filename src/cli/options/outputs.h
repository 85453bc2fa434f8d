// Recognises the files that this program writes. An output may replace or add to no other.
#pragma once

#include <stdbool.h>

// Whether that option of that command could have written the file at `path`. True too when there
// is no such file, or it is empty.
bool output_could_have_written(const char *command, const char *option, const char *path);

// Option values such as "600,4".
#pragma once

#include <glib.h>

// How many numbers the comma-separated text holds; 0 if there are over `most`, or anything else.
guint number_list_read(const char *text, double *numbers, guint most);

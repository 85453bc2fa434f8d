// Files compiled into the program. Each *.gresource.xml under src lists some, with the prefix "/".
#pragma once

#include <glib.h>

// The NUL-terminated content of the file at `path` from the project's root, such as
// "epd/catalogue.json", or NULL. Borrowed; lives as long as the program. `size` may be NULL.
const char *resource_text(const char *path, gsize *size);

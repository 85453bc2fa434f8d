#include "base/resource.h"

#include <gio/gio.h>

const char *resource_text(const char *path, gsize *size) {
    g_autofree char *name = g_strconcat("/", path, NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(name, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    // Uncompressed resources point into the program's image, so they outlive `bytes`.
    return bytes ? g_bytes_get_data(bytes, size) : NULL;
}

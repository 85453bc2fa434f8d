// Windows' own header, and the UTF-16 text that its calls take.
#pragma once

#include <glib.h>

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <windows.h>

// Newly allocated.
static inline wchar_t *wide(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_utf8_to_utf16(valid, -1, NULL, NULL, NULL);
}

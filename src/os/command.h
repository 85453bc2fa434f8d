// Turns what follows -e into a program to start and its arguments.
#pragma once

#include "base/error.h"

// `text` is a file's path, or else words as a shell splits them. The first word becomes the path of
// a program: here, in PATH, or where the system keeps games. Freed with g_strfreev.
char **command_words(const char *text, GError **error);
// What may be files among those words: also the program that a wrapper such as `nice` or `sh -c`
// starts, and the value in --weights=net.bin. Freed with g_strfreev.
char **command_files(const char *text);
// A path as the user would type it in this system's shell. Newly allocated.
char *command_quote(const char *path);

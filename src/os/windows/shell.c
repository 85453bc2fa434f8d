// Arguments and commands.
#include "os/command.h"
#include "os/startup.h"
#include "os/system.h"
#include "os/windows/wide.h"

#include <shellapi.h>
#include <stdlib.h>
#include <string.h>

static int by_name(const void *one, const void *other) {
    return strcmp(*(char *const *)one, *(char *const *)other);
}

static GPtrArray *files_matching(const char *pattern) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *name = g_path_get_basename(pattern);
    g_autofree wchar_t *wanted = wide(pattern);
    WIN32_FIND_DATAW file;
    HANDLE search = strpbrk(name, "*?") ? FindFirstFileW(wanted, &file) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE)
        return paths;
    int folder_length = (int)(strlen(pattern) - strlen(name));
    do {
        g_autofree char *found = g_utf16_to_utf8(file.cFileName, -1, NULL, NULL, NULL);
        if (found && *found != '.')
            g_ptr_array_add(paths, g_strdup_printf("%.*s%s", folder_length, pattern, found));
    } while (FindNextFileW(search, &file));
    FindClose(search);
    g_ptr_array_sort(paths, by_name);
    return paths;
}

char **startup_expand(char **words) {
    g_autoptr(GStrvBuilder) expanded = g_strv_builder_new();
    for (; *words; words++) {
        g_autoptr(GPtrArray) paths = files_matching(*words);
        for (guint i = 0; i < MAX(1, paths->len); i++)
            g_strv_builder_add(expanded, paths->len ? paths->pdata[i] : *words);
    }
    return g_strv_builder_end(expanded);
}

char **system_split(const char *command) {
    g_autofree wchar_t *line = wide(command + strspn(command, " \t"));
    int count;
    wchar_t **parts = *line ? CommandLineToArgvW(line, &count) : NULL;
    if (!parts)
        return NULL;
    char **words = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++)
        words[i] = g_utf16_to_utf8(parts[i], -1, NULL, NULL, NULL);
    LocalFree(parts);
    return words;
}

// No path has a double quote.
char *command_quote(const char *path) {
    return g_strconcat("\"", path, "\"", NULL);
}

const char *const system_games_folder = NULL;

#include "os/command.h"

#include "os/system.h"

#include <string.h>

static char *find_program(const char *word, GError **error) {
    char *path = g_find_program_in_path(word);
    if (path)
        return path;
    const char *games = system_games_folder;
    g_autofree char *among_games = g_build_filename(games, word, NULL);
    if (games && !strchr(word, '/') && g_file_test(among_games, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer(&among_games);
    if (g_file_test(word, G_FILE_TEST_IS_REGULAR))
        return refuse_null(error, ERROR_INPUT, "%s is not executable%s", word,
                           games ? "; try chmod +x" : "");
    return refuse_null(error, ERROR_INPUT,
                       "no engine '%s' here%s%s. -e takes an engine's path, "
                       "llm:PROVIDER/MODEL, random or human",
                       word, games ? ", in PATH or in " : " or in PATH", games ? games : "");
}

char **command_words(const char *text, GError **error) {
    // A path may have spaces, and on Windows may lack its .exe.
    g_autofree char *whole = g_find_program_in_path(text);
    g_auto(GStrv) words = whole || g_file_test(text, G_FILE_TEST_IS_REGULAR)
                              ? g_strdupv((char *[]){(char *)text, NULL})
                              : system_split(text);
    if (!words)
        return refuse_null(error, ERROR_INPUT, "-e '%s' is empty or has an unclosed quote", text);
    bool is_here = g_file_test(words[0], G_FILE_TEST_IS_REGULAR) &&
                   g_file_test(words[0], G_FILE_TEST_IS_EXECUTABLE);
    char *path = is_here ? g_canonicalize_filename(words[0], NULL) : find_program(words[0], error);
    if (!path)
        return NULL;
    g_free(words[0]);
    words[0] = path;
    return g_steal_pointer(&words);
}

static void add_files(GStrvBuilder *files, const char *word) {
    g_autofree char *program = find_program(word, NULL);
    const char *equals = strchr(word, '=');
    g_strv_builder_add(files, word);
    if (program)
        g_strv_builder_add(files, program);
    if (equals)
        g_strv_builder_add(files, equals + 1);
}

char **command_files(const char *text) {
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    g_auto(GStrv) words = command_words(text, NULL);
    for (char **word = words; word && *word; word++) {
        add_files(files, *word);
        g_auto(GStrv) script = g_strsplit_set(*word, " \t;&|<>()'\"", -1);
        for (char **part = script; word > words && *part; part++)
            add_files(files, *part);
    }
    return g_strv_builder_end(files);
}

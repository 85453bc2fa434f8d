#include "cli/paths.h"

#include "os/file.h"
#include "os/output.h"
#include "store/run_file.h"

static const char *const inputs[] = {"file",  "openings", "exclude",  "replace", "calibration",
                                     "games", "ratings",  "families", "prompt",  "key-file"};
static const char *const appended[] = {"report-file", "log-file"};
static const char *const replaced[] = {"csv",    "html",        "pgn",         "markdown",
                                       "output", "regressions", "improvements"};

static void note_input(GHashTable *taken, const char *path) {
    if (path)
        g_hash_table_insert(taken, file_identity(path), "an input");
}

static bool claim(GHashTable *taken, const Arguments *arguments, const char *option,
                  GError **error) {
    const char *path = field_text(arguments->options, option, NULL);
    if (!path || output_is_stream(path))
        return true;
    g_autofree char *identity = file_identity(path);
    const char *owner = g_hash_table_lookup(taken, identity);
    bool is_run = g_str_equal(option, "out");
    if (!owner && !is_run && run_file_detect(path))
        owner = "a run file that exists";
    if (owner)
        return refuse(error, ERROR_INPUT, "--%s would overwrite %s, %s; name another file", option,
                      owner, path);
    g_hash_table_insert(taken, g_steal_pointer(&identity),
                        is_run ? "the run file" : "another output");
    return true;
}

bool paths_check(const Arguments *arguments, GError **error) {
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char **path = arguments->operands; *path; path++)
        note_input(taken, *path);
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        const json_t *value = json_object_get(arguments->options, inputs[i]);
        note_input(taken, json_string_value(value));
        for (size_t j = 0; j < json_array_size(value); j++)
            note_input(taken, json_string_value(json_array_get(value, j)));
    }
    if (!claim(taken, arguments, "out", error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(appended); i++)
        if (!claim(taken, arguments, appended[i], error))
            return false;
    for (size_t i = 0; i < G_N_ELEMENTS(replaced); i++) {
        const char *path = field_text(arguments->options, replaced[i], NULL);
        if (path && (!claim(taken, arguments, replaced[i], error) || !output_check(path, error)))
            return false;
    }
    return true;
}

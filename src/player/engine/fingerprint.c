#include "player/engine/fingerprint.h"

#include "base/pattern.h"
#include "base/sha256.h"
#include "os/file.h"

#include <glib/gstdio.h>
#include <string.h>

// The file that `text` names, as the engine finds it from its folder; or NULL.
static char *file_named(const char *text, const char *folder) {
    g_autofree char *path =
        folder && !g_path_is_absolute(text) ? g_build_filename(folder, text, NULL) : g_strdup(text);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

static char *script_named(const char *word, const char *folder) {
    static const char *const endings[] = {".py", ".sh", ".js", ".jar", ".pl", ".exe", ".dll", NULL};
    const char *ending = strrchr(word, '.');
    return ending && g_strv_contains(endings, ending) ? file_named(word, folder) : NULL;
}

static bool add_file(Sha256 *checksum, const char *path) {
    FILE *file = path ? g_fopen(path, "rb") : NULL;
    if (!file)
        return false;
    guchar block[1 << 16];
    for (size_t got; (got = fread(block, 1, sizeof block, file)) > 0;)
        sha256_add(checksum, block, got);
    fclose(file);
    return true;
}

char *fingerprint_command(char **argv, const char *folder) {
    g_autoptr(Sha256) checksum = sha256_new();
    for (char **word = argv; *word; word++) {
        g_autofree char *path = word == argv ? g_strdup(*word) : script_named(*word, folder);
        if (!add_file(checksum, path))
            sha256_add(checksum, *word, strlen(*word) + 1);
    }
    return sha256_finish(checksum);
}

// A file that the engine writes changes with each run.
static bool is_written(const char *label, const char *value) {
    static Pattern written = {"log|debug|trace|learn|exper|hash|save|output|pid|stats"};
    g_autofree char *name = g_path_get_basename(value);
    return pattern_occurs(&written, label) || pattern_occurs(&written, name);
}

static void set_part(json_t *parts, const char *key, Sha256 *checksum) {
    g_autofree char *digest = sha256_finish(checksum);
    field_set_text(parts, key, digest);
}

static void add_data_file(json_t *parts, const char *label, const char *value, const char *folder) {
    g_autofree char *path = is_written(label, value) ? NULL : file_named(value, folder);
    g_autofree char *key = g_strconcat("file of ", label, NULL);
    g_autoptr(Sha256) checksum = sha256_new();
    if (add_file(checksum, path))
        set_part(parts, key, checksum);
}

// What a wrapper has started, whether or not its own text says so.
static void add_programs(json_t *parts, const Engine *engine) {
    g_auto(GStrv) programs = process_programs(engine->channel->process);
    g_autofree char *own = file_identity(engine->program->argv[0]);
    g_autoptr(Sha256) checksum = sha256_new();
    bool has_any = false;
    for (char **program = programs; *program; program++) {
        g_autofree char *identity = file_identity(*program);
        has_any |= !g_str_equal(identity, own) && add_file(checksum, *program);
    }
    if (has_any)
        set_part(parts, "program behind the command", checksum);
}

json_t *fingerprint_parts(const Engine *engine) {
    const PlayerSettings *settings = &engine->spec->info.settings;
    const Declaration *declared = engine->program->declared;
    json_t *parts = json_object();
    add_programs(parts, engine);
    for (char **word = engine->program->argv + 1; *word; word++) {
        const char *equals = strchr(*word, '=');
        g_autofree char *label = equals             ? g_strndup(*word, equals - *word)
                                 : *word[-1] == '-' ? g_strdup(word[-1])
                                                    : g_strdup(*word);
        add_data_file(parts, label, equals ? equals + 1 : *word, settings->dir);
    }
    g_autoptr(GHashTable) given = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (const char **assignment = settings->engine_options; assignment && *assignment;
         assignment++) {
        char *value = NULL;
        const EngineOption *option = declaration_resolve(declared, *assignment, &value, NULL);
        g_hash_table_insert(given, (gpointer)option, value);
    }
    for (guint i = 0; i < declared->options->len; i++) {
        const EngineOption *option = declared->options->pdata[i];
        const char *value = g_hash_table_lookup(given, option);
        if (option->type == ENGINE_OPTION_TEXT && (value || option->initial))
            add_data_file(parts, option->name, value ? value : option->initial, settings->dir);
    }
    return parts;
}

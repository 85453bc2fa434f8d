#include "cli/paths.h"

#include "cli/arguments.h"
#include "job/reader.h"
#include "os/file.h"
#include "os/output.h"

typedef struct {
    const char *path;
    const Option *option;
} NamedFile;

static void add_files(GArray *files, const Option *option, const void *values) {
    g_auto(GStrv) paths = option_texts(option, values, NULL);
    for (char **path = paths; *path; path++)
        g_array_append_vals(files, &(NamedFile){g_intern_string(*path), option}, 1);
}

static int by_use(gconstpointer first, gconstpointer second) {
    return (int)((const NamedFile *)first)->option->file -
           (int)((const NamedFile *)second)->option->file;
}

// The inputs come first.
static GArray *named_files(const Command *command, const Arguments *arguments) {
    static const Option operand = {"", .file = FILE_READ};
    GArray *files = g_array_new(FALSE, FALSE, sizeof(NamedFile));
    for (char **path = arguments->operands; *path; path++)
        g_array_append_vals(files, &(NamedFile){*path, &operand}, 1);
    g_autofree CommandOption *options = command_options(command);
    for (const CommandOption *entry = options; entry->option; entry++) {
        guint count = entry->of_player ? arguments->players->len : 1;
        for (guint i = 0; entry->option->file && i < count; i++)
            add_files(files, entry->option,
                      entry->of_player ? (const void *)arguments_player(arguments, i) : arguments);
    }
    g_array_sort(files, by_use);
    return files;
}

// What writing the file would destroy, or NULL. `earlier` is another option that names it.
static const char *victim_of(const NamedFile *file, const Option *earlier) {
    if (earlier && g_strcmp0(file->option->shares, earlier->name) != 0)
        return earlier->file == FILE_READ  ? "an input"
               : earlier->file == FILE_RUN ? "the run file"
                                           : "another output";
    return file->option->file != FILE_RUN && run_file_detect(file->path) ? "a run file that exists"
                                                                         : NULL;
}

bool paths_check(const Command *command, const Arguments *arguments, GError **error) {
    g_autoptr(GArray) files = named_files(command, arguments);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < files->len; i++) {
        const NamedFile *file = &g_array_index(files, NamedFile, i);
        FileUse use = file->option->file;
        g_autofree char *identity = file_identity(file->path);
        const char *victim = use == FILE_READ || output_is_stream(file->path)
                                 ? NULL
                                 : victim_of(file, g_hash_table_lookup(named, identity));
        if (victim)
            return refuse(error, ERROR_INPUT, "--%s would overwrite %s, %s; name another file",
                          file->option->name, victim, file->path);
        if (use == FILE_REPLACED && !output_check(file->path, error))
            return false;
        g_hash_table_insert(named, g_steal_pointer(&identity), (gpointer)file->option);
    }
    return true;
}

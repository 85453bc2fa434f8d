#include "cli/options/paths.h"

#include "cli/options/arguments.h"
#include "cli/options/outputs.h"
#include "job/reader.h"
#include "os/file.h"
#include "os/output.h"

typedef struct {
    const char *path, *identity; // interned
    const Option *option;
} NamedFile;

static void add_file(GArray *files, const Option *option, const char *path) {
    bool is_piped = option->file == FILE_READ && g_str_equal(path, "-");
    g_autofree char *identity = file_identity(is_piped ? NULL : path);
    g_array_append_vals(files,
                        &(NamedFile){g_intern_string(path), g_intern_string(identity), option}, 1);
}

static void add_files_of(GArray *files, const Option *option, const void *values) {
    g_auto(GStrv) texts = option->file ? option_texts(option, values, NULL) : NULL;
    for (char **text = texts; text && *text; text++) {
        g_auto(GStrv) parts = option->files_in ? option->files_in(*text) : NULL;
        if (!option->files_in)
            add_file(files, option, *text);
        for (char **part = parts; part && *part; part++)
            if (g_file_test(*part, G_FILE_TEST_IS_REGULAR) || g_str_equal(*part, "-"))
                add_file(files, option, *part);
    }
}

static int by_use(gconstpointer first, gconstpointer second) {
    return (int)((const NamedFile *)first)->option->file -
           (int)((const NamedFile *)second)->option->file;
}

// The inputs come first.
static GArray *named_files(const Command *command, const Arguments *arguments) {
    GArray *files = g_array_new(FALSE, FALSE, sizeof(NamedFile));
    for (char **path = arguments->operands; *path; path++)
        add_file(files, command->operands, *path);
    g_autofree CommandOption *options = command_options(command);
    for (const CommandOption *entry = options; entry->option; entry++) {
        for (guint i = 0; entry->of_player && i < arguments->players->len; i++)
            add_files_of(files, entry->option, arguments_player(arguments, i));
        if (!entry->of_player)
            add_files_of(files, entry->option, arguments);
    }
    for (const Option *option = command->implied; option && option->name; option++)
        add_files_of(files, option, arguments);
    g_array_sort(files, by_use);
    return files;
}

// Whether `file` is one of those that the option of `folder` reads or writes there.
static bool lies_in(const NamedFile *file, const NamedFile *folder) {
    g_autofree char *name = g_path_get_basename(file->path), *lower = g_ascii_strdown(name, -1);
    if (!folder->option->in_folder || !g_pattern_match_simple(folder->option->in_folder, lower))
        return false;
    g_autofree char *path = g_canonicalize_filename(file->path, NULL);
    for (char *end = path + strlen(path); end-- > path;) {
        if (!G_IS_DIR_SEPARATOR(*end))
            continue;
        end[1] = '\0';
        g_autofree char *identity = file_identity(path);
        if (g_str_equal(identity, folder->identity))
            return true;
    }
    return false;
}

// What writing `file` would destroy, or NULL. The files from `first` up to it are checked already.
static const char *victim_of(const NamedFile *first, const NamedFile *file) {
    static const char *const roles[] = {[FILE_READ] = "an input",
                                        [FILE_RUN] = "the run file",
                                        [FILE_APPENDED] = "another output",
                                        [FILE_REPLACED] = "another output",
                                        [FILE_NEW] = "another output"};
    for (const NamedFile *other = first; other < file; other++)
        if ((other->identity == file->identity || lies_in(file, other) || lies_in(other, file)) &&
            g_strcmp0(file->option->shares, other->option->name) != 0)
            return roles[other->option->file];
    return file->option->file != FILE_RUN && run_file_detect(file->path) ? "a run file that exists"
                                                                         : NULL;
}

static bool check_output(const Command *command, const NamedFile *first, const NamedFile *file,
                         GError **error) {
    const Option *option = file->option;
    bool is_folder = option->in_folder;
    if (!*file->path && option->file != FILE_RUN)
        return refuse(error, ERROR_INPUT, "--%s is empty; give it a name", option->name);
    bool is_stream = !is_folder && output_is_stream(file->path);
    const char *victim = is_stream ? NULL : victim_of(first, file);
    if (!victim && !is_stream && !is_folder && option->file != FILE_RUN &&
        option->file != FILE_NEW &&
        !output_could_have_written(command->name, option->name, file->path))
        victim = "a file that it did not write";
    if (victim)
        return refuse(error, ERROR_INPUT, "--%s would overwrite %s, %s; name another %s",
                      option->name, victim, file->path, is_folder ? "folder" : "file");
    if (is_folder && g_file_test(file->path, G_FILE_TEST_IS_REGULAR))
        return refuse(error, ERROR_INPUT, "--%s takes a folder, and %s is a file", option->name,
                      file->path);
    // A report that cannot be appended only gets a warning.
    return is_folder || option->file == FILE_RUN || g_str_equal(option->name, "report-file") ||
           output_check(file->path, error);
}

bool paths_check(const Command *command, const Arguments *arguments, GError **error) {
    g_autoptr(GArray) files = named_files(command, arguments);
    const NamedFile *first = (const NamedFile *)files->data;
    for (guint i = 0; i < files->len; i++)
        if (first[i].option->file != FILE_READ && !check_output(command, first, &first[i], error))
            return false;
    return true;
}

#include "cli/options/paths.h"

#include "base/pattern.h"
#include "cli/options/arguments.h"
#include "job/reader.h"
#include "os/file.h"
#include "os/output.h"

#include <glib/gstdio.h>

enum { HEAD_BYTES = 1 << 20 };

#define EVERY_LINE(pattern) "\\A(?![\\s\\S]*^(?!" pattern ").)."
#define JSON_TEXT "\"(?:[^\"\\\\]++|\\\\.)*+\""
#define LISTED_POSITIONS EVERY_LINE(".*; Listed \"")
#define ANSWERS_CSV "\\Aid,(?:epoch,)?theme,fen,outcome,"
// chess_gpt_eval's own files have the same header.
#define GAMES_CSV "\\Agame_id,transcript,.*\\n(?:\\z|.*Event \"\"sts_rating)"

// How the files that this program writes begin. An output may replace or add to no other.
// One that is not listed replaces nothing. A NULL command stands for all.
static struct {
    const char *command, *option;
    Pattern head;
} outputs[] = {
    {NULL, "html", {"\\A<!doctype html>\\n[\\s\\S]{0,1000}<title>sts_rating</title>"}},
    {NULL, "markdown", {"\\A(?:### Verdict on|## History of|## Leaderboard on) "}},
    // Games are added, so those of another program lose nothing.
    {NULL, "pgn", {"\\A(?:.*\\n){0,5}?\\W{0,3}\\[\\w+ +\"[^\"]|\\A\\s*1\\.\\s*[a-hN]"}},
    {NULL, "log-file", {"\\A\\d+ (?:>>|<<) "}},
    {"rate", "report-file", {"^(?:Engine|Model): .*\\n[\\s\\S]*^Number of positions in "}},
    {"rate", "csv", {ANSWERS_CSV}},
    {NULL, "findings", {LISTED_POSITIONS}},
    {NULL, "blunders", {LISTED_POSITIONS}},
    {"rate", "log", {LISTED_POSITIONS}},
    {"rate",
     "export-prompts",
     {EVERY_LINE("(?!.*\"role\":\"assistant\")\\{\"id\":" JSON_TEXT
                 ",\"(?:messages\":\\[.*\\]|prompt\":" JSON_TEXT ")\\}$")}},
    {"rate", "export-batch", {"\\A\\{\"requests\":\\[|\\A\\{\"custom_id\":\"[^\"]*\",\"method\":"}},
    {"compare", "regressions", {LISTED_POSITIONS}},
    {"compare", "improvements", {LISTED_POSITIONS}},
    {"match", "csv", {GAMES_CSV}},
    {"report", "csv", {ANSWERS_CSV "|" GAMES_CSV "|\\Aboard,suite,rank,player,"}},
    {"build", "output", {EVERY_LINE("\\s*#|.*; c9 \".*; Ae \"")}},
    {"generate",
     "output",
     {EVERY_LINE("\\{\"id\":\"generated\\.\\d+\",.*,\"later_prompts\":\\[\\]\\}$")}},
    {"mine", "output", {"; c9 \".*; Ae \""}},
    {"mine", "csv", {"\\Aepd,move,eval,depth,pv,engine$"}},
    {"calibrate", "output", {"\\A\\{\\s*\"format\": \"sts_rating-calibration\""}},
    {"calibrate", "csv", {"\\Aname,family,games,elo,error,left_out_elo,"}},
};

// The file's first whole lines; NULL unless it is readable text.
static char *head_of(const char *path) {
    FILE *file = g_fopen(path, "rb");
    if (!file)
        return NULL;
    g_autofree char *head = g_malloc0(HEAD_BYTES + 1);
    size_t length = fread(head, 1, HEAD_BYTES, file);
    fclose(file);
    if (strlen(head) < length)
        return NULL;
    char *last = strrchr(head, '\n');
    if (length == HEAD_BYTES && last)
        last[1] = '\0';
    return g_steal_pointer(&head);
}

// True too when there is no such file, or it is empty.
static bool could_have_written(const char *command, const char *option, const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    g_autofree char *head = head_of(path);
    for (size_t i = 0; head && i < G_N_ELEMENTS(outputs); i++)
        if ((!outputs[i].command || g_str_equal(outputs[i].command, command)) &&
            g_str_equal(outputs[i].option, option) && pattern_occurs(&outputs[i].head, head))
            return true;
    return head && !*head;
}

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
        option->file != FILE_NEW && !could_have_written(command->name, option->name, file->path))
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

#include "base/output.h"

#include "base/text.h"

#include <csv.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool cannot_write(const char *path, ErrorCode code, GError **error) {
    return refuse(error, code, "cannot write %s: %s", path, g_strerror(errno));
}

// The descriptor, 1 or 2, that already writes to `path`; else 0.
static int own_descriptor(const char *path) {
    GStatBuf named, own;
    for (int descriptor = 1; descriptor <= 2 && g_stat(path, &named) == 0; descriptor++)
        if (fstat(descriptor, &own) == 0 && own.st_dev == named.st_dev &&
            own.st_ino == named.st_ino)
            return descriptor;
    return 0;
}

bool output_is_stream(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS) &&
           (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || own_descriptor(path));
}

static FILE *open_stream(const char *path) {
    int own = own_descriptor(path);
    fflush(stdout);
    return own ? fdopen(dup(own), "w") : fopen(path, "we");
}

static bool write_and_close(FILE *stream, const char *path, OutputWriter writer, void *data,
                            GError **error) {
    if (!stream)
        return cannot_write(path, ERROR_INPUT, error);
    bool written = writer(stream, data, error);
    bool stored = fflush(stream) == 0 && !ferror(stream) &&
                  (output_is_stream(path) || g_fsync(fileno(stream)) == 0);
    stored = fclose(stream) == 0 && stored;
    return written && (stored || cannot_write(path, ERROR_FATAL, error));
}

bool output_write(const char *path, OutputWriter writer, void *data, GError **error) {
    if (output_is_stream(path))
        return write_and_close(open_stream(path), path, writer, data, error);
    // Renaming onto a symbolic link would replace the link instead of its file.
    g_autofree char *resolved = realpath(path, NULL);
    const char *target = resolved ? resolved : path;
    g_autofree char *temporary = g_strconcat(target, ".XXXXXX", NULL);
    int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return cannot_write(path, ERROR_INPUT, error);
    GStatBuf old;
    if (g_stat(target, &old) == 0)
        fchmod(descriptor, old.st_mode & 0777);
    bool done = write_and_close(fdopen(descriptor, "w"), path, writer, data, error) &&
                (g_rename(temporary, target) == 0 || cannot_write(path, ERROR_FATAL, error));
    if (!done)
        g_unlink(temporary);
    return done;
}

static bool put_text(FILE *stream, void *text, G_GNUC_UNUSED GError **error) {
    fputs(text, stream);
    return true;
}

bool output_write_text(const char *path, const char *text, GError **error) {
    return output_write(path, put_text, (void *)text, error);
}

bool output_check(const char *path, GError **error) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return refuse(error, ERROR_INPUT, "cannot write %s: it is a folder; name a file", path);
    g_autofree char *folder = g_path_get_dirname(path);
    return g_access(output_is_stream(path) ? path : folder, W_OK) == 0 ||
           cannot_write(path, ERROR_INPUT, error);
}

static bool looks_like_formula(const char *cell) {
    const char *start = cell + strspn(cell, " \n");
    if (!*start || !strchr("=+-@\t\r", *start))
        return false;
    char *end;
    g_ascii_strtod(start, &end);
    return *end != '\0' || end == start;
}

void output_csv_row(FILE *stream, const char *const *cells) {
    for (size_t i = 0; cells[i]; i++) {
        g_autofree char *valid = g_utf8_make_valid(cells[i], -1);
        g_autofree char *cell = g_strconcat(looks_like_formula(valid) ? "'" : "", valid, NULL);
        if (i > 0)
            fputc(',', stream);
        if (strpbrk(cell, ",;\t\"\r\n"))
            csv_fwrite(stream, cell, strlen(cell));
        else
            fputs(cell, stream);
    }
    fputc('\n', stream);
}

static char *cell_of(const json_t *value) {
    if (json_is_string(value) || json_is_null(value))
        return text_line(json_is_null(value) ? "" : json_string_value(value));
    return json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
}

static void write_members(FILE *stream, json_t *object, bool keys) {
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        g_ptr_array_add(cells, keys ? g_strdup(key) : cell_of(value));
    }
    g_ptr_array_add(cells, NULL);
    output_csv_row(stream, (const char *const *)cells->pdata);
}

void output_csv_object(FILE *stream, json_t *object, bool with_header) {
    if (with_header)
        write_members(stream, object, true);
    write_members(stream, object, false);
}

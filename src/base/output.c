#include "base/output.h"

#include <csv.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

static bool cannot_write(const char *path, ErrorCode code, GError **error) {
    return refuse(error, code, "cannot write %s: %s", path, g_strerror(errno));
}

static bool is_special(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static bool write_and_close(FILE *stream, const char *path, OutputWriter writer, void *data,
                            GError **error) {
    if (!stream)
        return cannot_write(path, ERROR_INPUT, error);
    bool written = writer(stream, data, error);
    bool stored = fflush(stream) == 0 && !ferror(stream) &&
                  (is_special(path) || g_fsync(fileno(stream)) == 0);
    stored = fclose(stream) == 0 && stored;
    return written && (stored || cannot_write(path, ERROR_FATAL, error));
}

bool output_write(const char *path, OutputWriter writer, void *data, GError **error) {
    if (is_special(path))
        return write_and_close(fopen(path, "we"), path, writer, data, error);
    // Renaming onto a symbolic link would replace the link instead of its file.
    g_autofree char *resolved = realpath(path, NULL);
    const char *target = resolved ? resolved : path;
    g_autofree char *temporary = g_strconcat(target, ".XXXXXX", NULL);
    int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return cannot_write(path, ERROR_INPUT, error);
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
    return g_access(is_special(path) ? path : folder, W_OK) == 0 ||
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

#include "os/output.h"

#include "os/signals.h"
#include "os/system.h"

#include <glib/gstdio.h>
#include <unistd.h>

// The descriptor, 1 or 2, that already writes to `path`; else 0.
static int own_descriptor(const char *path) {
    g_autofree char *named = system_file_number(path, 0);
    for (int descriptor = 1; named && descriptor <= 2; descriptor++) {
        g_autofree char *own = system_file_number(NULL, descriptor);
        if (g_strcmp0(own, named) == 0)
            return descriptor;
    }
    return 0;
}

bool output_is_stream(const char *path) {
    return system_is_device(path) || own_descriptor(path);
}

static FILE *open_stream(const char *path) {
    fflush(stdout);
    int own = own_descriptor(path);
    return own ? fdopen(dup(own), "wb") : g_fopen(path, "wb");
}

// Waiting for the disk is slow, and needed only before a rename.
static bool write_and_close(FILE *stream, bool syncs, const char *path, OutputWriter writer,
                            const void *data, GError **error) {
    if (!stream)
        return refuse_to_write(error, ERROR_INPUT, path);
    bool written = writer(stream, data, error);
    bool stored =
        fflush(stream) == 0 && !ferror(stream) && (!syncs || g_fsync(fileno(stream)) == 0);
    stored = fclose(stream) == 0 && stored;
    return written && (stored || refuse_to_write(error, ERROR_FATAL, path));
}

static bool check_would_stay(const char *path, const char *temporary, GError **error) {
    g_autoptr(GMappedFile) old = g_mapped_file_new(path, FALSE, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS) || (old && g_mapped_file_get_length(old) == 0))
        return true;
    g_autoptr(GMappedFile) new = g_mapped_file_new(temporary, FALSE, NULL);
    g_autoptr(GBytes) was = old ? g_mapped_file_get_bytes(old) : NULL,
                      is = new ? g_mapped_file_get_bytes(new) : NULL;
    return (was && is && g_bytes_equal(was, is)) ||
           refuse(error, ERROR_INPUT, "%s exists; remove it or name another file", path);
}

static bool write_whole(const char *path, bool replaces, OutputWriter writer, const void *data,
                        GError **error) {
    if (output_is_stream(path))
        return write_and_close(open_stream(path), false, path, writer, data, error);
    // Renaming onto a symbolic link would replace the link instead of its file.
    g_autofree char *target = system_real_path(path);
    g_autofree char *temporary = g_strconcat(target, ".XXXXXX", NULL);
    signals_remove_at_death(temporary);
    int descriptor = system_create_like(temporary, target);
    bool done = write_and_close(descriptor < 0 ? NULL : fdopen(descriptor, "wb"), true, path,
                                writer, data, error) &&
                (replaces || check_would_stay(path, temporary, error)) &&
                (g_rename(temporary, target) == 0 || refuse_to_write(error, ERROR_FATAL, path));
    if (!done && descriptor >= 0)
        g_unlink(temporary);
    signals_remove_at_death(NULL);
    return done;
}

bool output_write(const char *path, OutputWriter writer, const void *data, GError **error) {
    return write_whole(path, true, writer, data, error);
}

bool output_create(const char *path, OutputWriter writer, const void *data, GError **error) {
    return write_whole(path, false, writer, data, error);
}

bool output_append(const char *path, OutputWriter writer, const void *data, GError **error) {
    return write_and_close(output_is_stream(path) ? open_stream(path) : g_fopen(path, "ab"), false,
                           path, writer, data, error);
}

static bool put_text(FILE *stream, const void *text, G_GNUC_UNUSED GError **error) {
    fputs(text, stream);
    return true;
}

bool output_write_text(const char *path, const char *text, GError **error) {
    return output_write(path, put_text, text, error);
}

bool output_check(const char *path, GError **error) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return refuse(error, ERROR_INPUT, "cannot write %s: it is a folder; name a file", path);
    g_autofree char *above = g_path_get_dirname(path), *folder = g_build_filename(above, ".", NULL);
    return g_access(output_is_stream(path) ? path : folder, W_OK) == 0 ||
           refuse_to_write(error, ERROR_INPUT, path);
}

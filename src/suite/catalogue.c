#include "suite/catalogue.h"

#include "base/fields.h"
#include "base/resource.h"
#include "os/http.h"
#include "os/output.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

enum { DOWNLOAD_MAX_BYTES = 16 << 20, DOWNLOAD_SECONDS = 120 };

const BuiltIn *built_in_list(void) {
    static const BuiltIn suites[] = {
        {"fresh", "epd/fresh-v1.epd", "Fresh("},
        {"fresh-v2", "epd/fresh-v2.epd", "Fresh2("},
        {"fresh-ccrl", "epd/fresh-ccrl.epd", "Fresh2("},
        {"all-moves", "epd/all-moves.epd", "opening."},
        {0},
    };
    return suites;
}

const BuiltIn *built_in_find(const char *name) {
    for (const BuiltIn *suite = built_in_list(); suite->name; suite++)
        if (g_str_equal(name, suite->name))
            return suite;
    return NULL;
}

static void *read_catalogue(G_GNUC_UNUSED void *unused) {
    g_autoptr(json_t) root = json_loads(resource_text("epd/catalogue.json", NULL), 0, NULL);
    const json_t *suites = json_object_get(root, "suites");
    Published *list = g_new0(Published, json_array_size(suites) + 1);
    for (size_t i = 0; i < json_array_size(suites); i++) {
        const json_t *entry = json_array_get(suites, i);
        const char *url = g_intern_string(field_text(entry, "url", ""));
        list[i] = (Published){
            .name = g_intern_string(field_text(entry, "name", "")),
            .file = g_intern_string(field_text(entry, "file", strrchr(url, '/') + 1)),
            .url = url,
            .sha256 = g_intern_string(field_text(entry, "sha256", "")),
            .digest = g_intern_string(field_text(entry, "digest", "")),
            .credit = g_intern_string(field_text(entry, "credit", "")),
            .positions = (int)field_int(entry, "positions", 0),
            .max_points = (int)field_int(entry, "max_points", 0),
        };
    }
    return list;
}

const Published *catalogue_list(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, read_catalogue, NULL);
}

const Published *catalogue_find(const char *key) {
    for (const Published *entry = catalogue_list(); entry->name; entry++)
        if (!g_ascii_strcasecmp(key, entry->name) || !g_ascii_strcasecmp(key, entry->file) ||
            g_str_equal(key, entry->digest))
            return entry;
    return NULL;
}

char *catalogue_cache_path(const Published *published) {
    return g_build_filename(g_get_user_cache_dir(), "sts_rating", published->file, NULL);
}

static bool check_bytes(const Published *published, const char *bytes, gsize size, GError **error) {
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, bytes, (gssize)size);
    return g_str_equal(sum, published->sha256) ||
           refuse(error, ERROR_INPUT, "its SHA-256 is %s, not %s", sum, published->sha256);
}

static char *read_copy(const Published *published, const char *path, GError **error) {
    g_autofree char *text = NULL;
    gsize size;
    if (!g_file_get_contents(path, &text, &size, error) ||
        !check_bytes(published, text, size, error))
        return NULL;
    return g_steal_pointer(&text);
}

bool catalogue_verify(const Published *published, const char *path) {
    g_autofree char *text = read_copy(published, path, NULL);
    return text != NULL;
}

static char *download(const Published *published, const char *url, GError **error) {
    g_autoptr(HttpClient) client = http_client_new();
    HttpRequest request = {.url = url,
                           .follow_redirects = true,
                           .max_bytes = DOWNLOAD_MAX_BYTES,
                           .timeout_seconds = DOWNLOAD_SECONDS};
    g_autoptr(HttpResponse) response = http_send(client, &request, error);
    if (!response)
        return NULL;
    if (response->status != 200)
        return refuse_null(error, ERROR_INPUT, "the server answered HTTP %d", response->status);
    if (!check_bytes(published, response->body->str, response->body->len, error))
        return NULL;
    return g_strdup(response->body->str);
}

char *catalogue_mirror_place(const Published *published) {
    const char *mirror = g_getenv("STS_RATING_MIRROR");
    if (!mirror || !*mirror)
        return NULL;
    if (g_str_has_prefix(mirror, "file://"))
        mirror += strlen("file://");
    return g_build_path("/", mirror, published->file, NULL);
}

char *catalogue_fetch(const Published *published, GError **error) {
    g_autofree char *path = catalogue_cache_path(published);
    if (catalogue_verify(published, path))
        return g_steal_pointer(&path);
    g_autofree char *mirror = catalogue_mirror_place(published);
    // A mirror's URL may hold a password, so it is not shown.
    const char *source = mirror ? "STS_RATING_MIRROR" : published->url;
    g_autoptr(GError) cause = NULL;
    const char *place = mirror ? mirror : published->url;
    g_autofree char *text = (strstr(place, "://") ? download : read_copy)(published, place, &cause);
    if (!text)
        return refuse_null(error, ERROR_INPUT,
                           "cannot get %s from %s: %s\nDownload %s and save it as %s, or set "
                           "STS_RATING_MIRROR to a folder or URL that has it",
                           published->name, source, cause->message, published->url, path);
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return refuse_null(error, ERROR_INPUT,
                           "cannot make %s: %s; set XDG_CACHE_HOME to a folder that you can write",
                           folder, g_strerror(errno));
    if (!output_write_text(path, text, error))
        return NULL;
    g_message("Downloaded %s from %s, verified it and saved it as %s", published->name, source,
              path);
    return g_steal_pointer(&path);
}

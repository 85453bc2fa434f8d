#include "suite/load.h"

#include "base/text.h"
#include "suite/catalogue.h"
#include "suite/epd/built_in.h"
#include "suite/epd/reader.h"
#include "suite/puzzle_reader.h"

#include <string.h>

enum { ERRORS_SHOWN = 1000, SKIPPED_SHOWN = 20, WARNINGS_SHOWN = 3 };

TextFile *suite_open(const char *source, GError **error) {
    const BuiltIn *named = built_in_find(source);
    if (named)
        return text_file_of_resource(named->resource, named->name);
    if (g_str_equal(source, "-"))
        return text_file_of_stdin(error);
    if (g_file_test(source, G_FILE_TEST_EXISTS) && !g_file_test(source, G_FILE_TEST_IS_DIR))
        return text_file_open(source, error);
    for (const BuiltIn *built_in = built_in_list(); built_in->name; built_in++)
        if (g_str_equal(source, built_in->resource))
            return text_file_of_resource(built_in->resource, built_in->name);
    g_autofree char *file_name = g_path_get_basename(source);
    const Published *published = catalogue_find(file_name);
    if (published) {
        g_autofree char *path = catalogue_fetch(published, error);
        return path ? text_file_open(path, error) : NULL;
    }
    if (g_file_test(source, G_FILE_TEST_IS_DIR))
        return refuse_null(error, ERROR_INPUT, "%s is a folder: name each suite file with -f",
                           source);
    return refuse_null(
        error, ERROR_INPUT,
        "%s is neither a file nor a suite's name: `sts_rating suites` lists the names", source);
}

char **suite_files_of(const char *source) {
    if (built_in_find(source))
        return NULL;
    g_autofree char *file_name = g_path_get_basename(source);
    const Published *published = catalogue_find(file_name);
    g_autofree char *cached = published ? catalogue_cache_path(published) : NULL,
                    *mirrored = published ? catalogue_mirror_place(published) : NULL;
    return g_strdupv((char *[]){(char *)source, cached, mirrored, NULL});
}

static bool read_file(Suite *suite, Reading *reading, bool is_built_in, GError **error) {
    g_autofree char *file_name = g_path_get_basename(reading->file->name);
    g_autofree char *stem = text_line(file_name), *earlier = suite->name;
    suite->name = earlier ? g_strconcat(earlier, " + ", stem, NULL) : g_strdup(stem);
    char *dot = strrchr(stem, '.');
    if (dot && dot > stem)
        *dot = '\0';
    reading->stem = stem;
    bool is_puzzles = puzzle_file_detect(reading->file);
    suite->is_puzzles = is_puzzles && (suite->is_puzzles || !earlier);
    bool done = (is_built_in  ? epd_read_built_in
                 : is_puzzles ? puzzle_read
                              : epd_read)(reading, error);
    reading->stem = NULL;
    return done;
}

static bool check_usable(const Reading *reading, GError **error) {
    const FindingList *errors = &reading->findings->errors;
    const char *name = reading->file->name, *plural = errors->count == 1 ? "" : "s";
    bool refused = errors->count && (!reading->request->skip_bad || !reading->positions);
    g_autofree char *list =
        findings_text(errors, name, refused && reading->positions ? ERRORS_SHOWN : SKIPPED_SHOWN);
    if (refused && reading->positions)
        return refuse(error, ERROR_INPUT,
                      "%s has %u unusable line%s: mend the file, or give --skip-bad to go on\n%s",
                      name, errors->count, plural, list);
    if (!reading->positions)
        return refuse(error, ERROR_INPUT, "%s has no usable position%s%s", name,
                      refused ? "\n" : "", list);
    if (errors->count)
        g_warning("left out %u unusable line%s of %s\n%s", errors->count, plural, name, list);
    return true;
}

// What is odd in the sources goes to `warnings`, unless that is NULL.
static Suite *read_sources(const char *const *sources, const SuiteRequest *request,
                           GPtrArray *warnings, GError **error) {
    g_autoptr(Collector) collector = collector_new(request, error);
    g_autoptr(Suite) suite = suite_new();
    for (; collector && *sources; sources++) {
        g_autoptr(TextFile) file = suite_open(*sources, error);
        g_autoptr(Findings) findings = findings_new();
        Reading reading = {.file = file,
                           .collector = collector,
                           .findings = findings,
                           .request = request,
                           .comments = request->keeps_comments ? suite->comments : NULL};
        if (!file || !read_file(suite, &reading, built_in_find(*sources), error) ||
            !check_usable(&reading, error))
            return NULL;
        if (warnings && findings->warnings.count)
            g_ptr_array_add(warnings,
                            findings_text(&findings->warnings, file->name, WARNINGS_SHOWN));
    }
    return collector && collector_finish(collector, suite, error) ? g_steal_pointer(&suite) : NULL;
}

static Suite *load_quietly(const char *source) {
    return read_sources((const char *[]){source, NULL}, &(SuiteRequest){0}, NULL, NULL);
}

// A built-in suite is read for comparison only when the ids suggest a copy of it.
static bool is_copy(const Suite *suite, const BuiltIn *built_in) {
    if (!suite->items->len || !g_str_has_prefix(suite_item(suite, 0)->id, built_in->id_prefix))
        return false;
    g_autoptr(Suite) original = load_quietly(built_in->name);
    return original && g_str_equal(original->digest, suite->digest);
}

// `source` is the suite's only one, or NULL.
static void recognise_built_in(Suite *suite, const char *source) {
    const BuiltIn *named = source ? built_in_find(source) : NULL;
    for (const BuiltIn *built_in = built_in_list(); built_in->name; built_in++)
        if (named ? built_in == named : is_copy(suite, built_in))
            suite->published_as = g_strdup(built_in->name);
}

Suite *suite_load(const char *const *sources, const SuiteRequest *request, GError **error) {
    // Held back until the suite is known not to be a published one.
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Suite) suite = read_sources(sources, request, warnings, error);
    if (!suite)
        return NULL;
    if (!suite->items->len)
        return refuse_null(error, ERROR_INPUT, "no id in %s matches --filter '%s'", suite->name,
                           request->filter ? request->filter : "");
    recognise_built_in(suite, sources[1] ? NULL : sources[0]);
    for (guint i = 0; !suite->published_as && i < warnings->len; i++)
        g_warning("%s", (const char *)warnings->pdata[i]);
    return g_steal_pointer(&suite);
}

Suite *suite_load_published(const char *name, const char *near, GError **error) {
    const Published *published = catalogue_find(name);
    const char *file = published ? published->file : NULL;
    g_autofree char *folder = file && near ? g_path_get_dirname(near) : NULL;
    g_autofree char *beside = folder ? g_build_filename(folder, file, NULL) : NULL,
                    *above = folder ? g_build_filename(folder, "..", file, NULL) : NULL,
                    *cached = file ? catalogue_cache_path(published) : NULL;
    const char *paths[] = {beside, above, cached};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        bool exists = paths[i] && g_file_test(paths[i], G_FILE_TEST_IS_REGULAR);
        g_autoptr(Suite) suite = exists ? load_quietly(paths[i]) : NULL;
        if (suite && g_str_equal(suite->digest, published->digest))
            return g_steal_pointer(&suite);
    }
    return suite_load((const char *[]){name, NULL}, &(SuiteRequest){0}, error);
}

Suite *suite_inspect(TextFile *file, Findings *findings, GError **error) {
    static const SuiteRequest everything = {0};
    g_autoptr(Collector) collector = collector_new(&everything, NULL);
    g_autoptr(Suite) suite = suite_new();
    Reading reading = {.file = file,
                       .collector = collector,
                       .findings = findings,
                       .request = &everything,
                       .thorough = true};
    if (!read_file(suite, &reading, false, error) || !collector_finish(collector, suite, error))
        return NULL;
    recognise_built_in(suite, NULL);
    return g_steal_pointer(&suite);
}

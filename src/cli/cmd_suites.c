// `suites`: lists the suites that have a name, and saves copies of them.
#include "base/text.h"
#include "cli/shared.h"
#include "os/output.h"
#include "suite/catalogue.h"

#include <errno.h>

static const Option suites_options[] = {
    {"fetch", OPTION_TEXT, "DIR", "save every published suite in this folder"},
    {NULL},
};

static bool save_copy(const Published *published, const char *path, GError **error) {
    if (catalogue_verify(published, path))
        return true;
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return refuse(error, ERROR_INPUT, "%s differs from the published file: move it away first",
                      path);
    g_autofree char *cached = catalogue_fetch(published, error);
    g_autofree char *text = NULL;
    return cached && g_file_get_contents(cached, &text, NULL, error) &&
           output_write_text(path, text, error);
}

static json_t *describe_published(const Published *published, const char *folder, GError **error) {
    g_autofree char *path =
        folder ? g_build_filename(folder, published->file, NULL) : catalogue_cache_path(published);
    if (folder && !save_copy(published, path, error))
        return NULL;
    return json_pack("{ss si si sb so ss ss ss}", "name", published->name, "positions",
                     published->positions, "maxpoint", published->max_points, "built_in", false,
                     "path", value_text(catalogue_verify(published, path) ? path : NULL), "url",
                     published->url, "sha256", published->sha256, "credit", published->credit);
}

static json_t *describe_fresh(GError **error) {
    g_autoptr(Suite) suite = suite_load_published(FRESH_NAME, NULL, error);
    if (!suite)
        return NULL;
    return json_pack("{ss si si sb sn ss}", "name", FRESH_NAME, "positions", (int)suite->total,
                     "maxpoint", suite_item(suite, 0)->max_points, "built_in", true, "path",
                     "credit", "Mined by this project, with rule-labelled themes");
}

static void print_table(const json_t *suites) {
    puts("Name    Positions  Top points  Where");
    for (size_t i = 0; i < json_array_size(suites); i++) {
        const json_t *suite = json_array_get(suites, i);
        const char *elsewhere =
            field_flag(suite, "built_in") ? "built in" : "downloaded on first use";
        g_autofree char *place = text_line(field_text(suite, "path", elsewhere));
        printf("%-7s %9d %11d  %s\n", field_text(suite, "name", ""),
               (int)field_int(suite, "positions", 0), (int)field_int(suite, "maxpoint", 0), place);
    }
    putchar('\n');
    for (size_t i = 0; i < json_array_size(suites); i++) {
        const json_t *suite = json_array_get(suites, i);
        printf("%-7s %s\n", field_text(suite, "name", ""), field_text(suite, "credit", ""));
    }
}

static Status run(const Arguments *arguments, GError **error) {
    const char *folder = field_text(arguments->options, "fetch", NULL);
    if (folder && g_mkdir_with_parents(folder, 0777) != 0) {
        error_set(error, ERROR_INPUT, "cannot make the folder %s: %s", folder, g_strerror(errno));
        return STATUS_OF_ERROR;
    }
    // jansson refuses to append NULL, which is what a failed description is.
    g_autoptr(json_t) suites = json_array();
    if (json_array_append_new(suites, describe_fresh(error)))
        return STATUS_OF_ERROR;
    for (const Published *published = catalogue_list(); published->name; published++)
        if (json_array_append_new(suites, describe_published(published, folder, error)))
            return STATUS_OF_ERROR;
    if (field_flag(arguments->options, "json"))
        shared_print_json(json_pack("{sO}", "suites", suites));
    else
        print_table(suites);
    return STATUS_DONE;
}

const Command suites_command = {
    .name = "suites",
    .summary = "List the named suites, or save the published ones",
    .usage = "[--fetch DIR] [OPTIONS]",
    .examples = "sts_rating suites\n"
                "sts_rating suites --fetch epd\n",
    .tables = {suites_options, json_options},
    .run = run,
};

// sts_rating suites: the suites that have a name, and copies of them.
#include "render/author/suites.h"
#include "cli/inputs.h"
#include "cli/show.h"
#include "suite/catalogue.h"

#include <errno.h>

typedef struct {
    Arguments shared;
    const char *folder;
} SuitesArguments;

static const Option suites_options[] = {
    {"fetch", OPTION_FIELD(SuitesArguments, folder), "DIR",
     "save every published suite in this folder"},
    {0},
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

static bool add_built_in(GArray *suites, GError **error) {
    for (const BuiltIn *built_in = built_in_list(); built_in->name; built_in++) {
        g_autoptr(Suite) suite = suite_load_published(built_in->name, NULL, error);
        if (!suite)
            return false;
        NamedSuite named = {
            {built_in->name,
             .credit = suite->has_values ? "Made by this project, with a value for every move"
                                         : "Mined by this project, with rule-labelled themes",
             .positions = (int)suite->total, .max_points = suite_item(suite, 0)->max_points}};
        g_array_append_val(suites, named);
    }
    return true;
}

static Status run(Arguments *arguments, GError **error) {
    const char *folder = ((SuitesArguments *)arguments)->folder;
    if (folder && g_mkdir_with_parents(folder, 0777) != 0)
        return refuse_usage(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
    g_autoptr(GArray) suites = g_array_new(FALSE, FALSE, sizeof(NamedSuite));
    if (!add_built_in(suites, error))
        return STATUS_OF_ERROR;
    for (const Published *published = catalogue_list(); published->name; published++) {
        g_autofree char *path = folder ? g_build_filename(folder, published->file, NULL)
                                       : catalogue_cache_path(published);
        if (folder && !save_copy(published, path, error))
            return STATUS_OF_ERROR;
        NamedSuite suite = {*published,
                            catalogue_verify(published, path) ? g_intern_string(path) : NULL};
        g_array_append_val(suites, suite);
    }
    if (arguments->json)
        show_json(suites_to_json(suites));
    else
        suites_print_text(stdout, suites);
    return STATUS_DONE;
}

const Command suites_command = {
    .name = "suites",
    .summary = "List the named suites, or save the published ones",
    .usage = "[--fetch DIR] [OPTIONS]",
    .examples = "sts_rating suites\n"
                "sts_rating suites --fetch epd\n",
    .options = {suites_options, json_options},
    .size = sizeof(SuitesArguments),
    .run = run,
};

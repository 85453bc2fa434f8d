#include "render/author/suites.h"

#include "base/text.h"

void suites_print_text(FILE *stream, const GArray *suites) {
    const NamedSuite *first = (const NamedSuite *)suites->data, *end = first + suites->len;
    fputs("Name         Positions  Top points  Where\n", stream);
    for (const NamedSuite *suite = first; suite < end; suite++) {
        const Published *published = &suite->published;
        const char *elsewhere = published->url ? "downloaded on first use" : "built in";
        g_autofree char *place = text_line(suite->path ? suite->path : elsewhere);
        fprintf(stream, "%-12s %9d %11d  %s\n", published->name, published->positions,
                published->max_points, place);
    }
    fputc('\n', stream);
    for (const NamedSuite *suite = first; suite < end; suite++)
        fprintf(stream, "%-12s %s\n", suite->published.name, suite->published.credit);
}

json_t *suites_to_json(const GArray *suites) {
    json_t *list = json_array();
    for (guint i = 0; i < suites->len; i++) {
        const NamedSuite *suite = &g_array_index(suites, NamedSuite, i);
        const Published *published = &suite->published;
        json_array_append_new(
            list, json_pack("{ss,si,si,sb,so,ss*,ss*,ss}", "name", published->name, "positions",
                            published->positions, "maxpoint", published->max_points, "built_in",
                            !published->url, "path", value_text(suite->path), "url", published->url,
                            "sha256", published->sha256, "credit", published->credit));
    }
    return json_pack("{so}", "suites", list);
}

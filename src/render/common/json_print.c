#include "render/common/json_print.h"

// Takes over `json`. Newly allocated.
static char *indented(json_t *json) {
    char *text = json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    json_decref(json);
    return text;
}

static void print_list(FILE *stream, const LongList *list) {
    fprintf(stream, ",\n  \"%s\": [", list->key);
    for (guint i = 0; i < list->length; i++) {
        g_autofree char *text = indented(list->element(i, list->data));
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        fputs(i ? "," : "", stream);
        for (char **line = lines; *line; line++)
            fprintf(stream, "\n    %s", *line);
    }
    fputs(list->length ? "\n  ]" : "]", stream);
}

void json_print(FILE *stream, json_t *object, const LongList *lists) {
    g_autofree char *text = indented(object);
    fwrite(text, 1, strlen(text) - strlen("\n}"), stream);
    for (; lists && lists->key; lists++)
        print_list(stream, lists);
    fputs("\n}\n", stream);
}

json_t *long_list_start(const LongList *list, guint most) {
    json_t *array = json_array();
    for (guint i = 0; i < MIN(most, list->length); i++)
        json_array_append_new(array, list->element(i, list->data));
    return array;
}

json_t *texts_json(const GPtrArray *texts) {
    json_t *array = json_array();
    for (guint i = 0; i < texts->len; i++)
        json_array_append_new(array, value_text(texts->pdata[i]));
    return array;
}

#include "player/llm/wire/assembly.h"

// What a new object counts as: about the memory that it takes.
enum { OBJECT_BYTES = 512 };

// A growing string member, or without `text` a numbered element.
typedef struct {
    json_t *object;
    char *key;
    GString *text;
} Part;

static void part_free(gpointer data) {
    Part *part = data;
    json_decref(part->object);
    g_free(part->key);
    if (part->text)
        g_string_free(part->text, TRUE);
    g_free(part);
}

Assembly *assembly_new(void) {
    Assembly *assembly = g_new0(Assembly, 1);
    assembly->document = json_object();
    assembly->parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, part_free);
    return assembly;
}

void assembly_free(Assembly *assembly) {
    json_decref(assembly->document);
    g_hash_table_unref(assembly->parts);
    g_free(assembly);
}

static Part *add_part(Assembly *assembly, const char *name, json_t *object) {
    Part *part = g_new0(Part, 1);
    part->object = json_incref(object);
    g_hash_table_insert(assembly->parts, g_strdup(name), part);
    assembly->bytes += OBJECT_BYTES;
    return part;
}

json_t *assembly_member(json_t *parent, const char *key) {
    if (!json_is_object(json_object_get(parent, key)))
        field_set(parent, key, json_object());
    return json_object_get(parent, key);
}

json_t *assembly_element(Assembly *assembly, json_t *parent, const char *key, gint64 index) {
    g_autofree char *name = g_strdup_printf("%p %s %" G_GINT64_FORMAT, (void *)parent, key, index);
    const Part *part = g_hash_table_lookup(assembly->parts, name);
    if (part)
        return part->object;
    if (!json_is_array(json_object_get(parent, key)))
        field_set(parent, key, json_array());
    g_autoptr(json_t) element = json_object();
    json_array_append(json_object_get(parent, key), element);
    return add_part(assembly, name, element)->object;
}

void assembly_append(Assembly *assembly, json_t *object, const char *key, const json_t *fragment) {
    if (!json_string_length(fragment))
        return;
    g_autofree char *name = g_strdup_printf("%p %s", (void *)object, key);
    Part *part = g_hash_table_lookup(assembly->parts, name);
    if (!part) {
        part = add_part(assembly, name, object);
        part->key = g_strdup(key);
        part->text = g_string_new(field_text(object, key, ""));
    }
    g_string_append(part->text, json_string_value(fragment));
    assembly->bytes += json_string_length(fragment);
}

static gsize size_of(const json_t *value) {
    return value ? json_dumpb(value, NULL, 0, JSON_ENCODE_ANY | JSON_COMPACT) : 0;
}

void assembly_keep(Assembly *assembly, json_t *object, const char *key, json_t *value) {
    const json_t *old = json_object_get(object, key);
    bool is_empty = json_is_string(value) && !json_string_length(value);
    if (!value || json_is_null(value) || (is_empty && old) || json_equal(old, value))
        return;
    assembly->bytes += size_of(value) + (old ? 0 : strlen(key));
    json_object_set(object, key, value);
}

void assembly_keep_all(Assembly *assembly, json_t *object, json_t *source) {
    const char *key;
    json_t *value;
    json_object_foreach(source, key, value) assembly_keep(assembly, object, key, value);
}

void assembly_finish(Assembly *assembly) {
    GHashTableIter parts;
    g_hash_table_iter_init(&parts, assembly->parts);
    for (gpointer next; g_hash_table_iter_next(&parts, NULL, &next);) {
        const Part *part = next;
        if (part->text)
            field_set_text(part->object, part->key, part->text->str);
    }
}

#include "cli/option_scope.h"

bool option_scope_check(const Arguments *arguments, const char *allowed, const char *subject,
                        GError **error) {
    g_auto(GStrv) names = g_strsplit(allowed, " ", -1);
    const char *name;
    json_t *value;
    json_object_foreach(arguments->options, name, value) {
        if (!g_strv_contains((const char *const *)names, name))
            return refuse(error, ERROR_INPUT, "--%s does not apply to %s", name, subject);
    }
    return true;
}

#include "base/error.h"

#include <errno.h>

void error_set(GError **error, ErrorCode code, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(STS_ERROR, (int)code, format, arguments));
    va_end(arguments);
}

bool error_is(const GError *error, ErrorCode code) {
    return g_error_matches(error, STS_ERROR, (int)code);
}

bool refuse_to_read(GError **error, const char *path) {
    return refuse(error, ERROR_INPUT, "cannot read %s: %s", path, g_strerror(errno));
}

bool refuse_to_write(GError **error, ErrorCode code, const char *path) {
    return refuse(error, code, "cannot write %s: %s", path, g_strerror(errno));
}

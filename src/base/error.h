// The program's error domain. The code says what the caller should do; the message tells the user
// the file, line, cause and remedy. Notices that are no error go to g_message and g_warning, which
// the command line prints on stderr.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define STS_ERROR g_quark_from_static_string("sts-rating-error")

typedef enum {
    ERROR_INPUT,       // bad usage or a bad file
    ERROR_TRANSIENT,   // the surroundings failed one task; others may still work
    ERROR_FATAL,       // the surroundings failed for good (bad key, full disk): stop the run
    ERROR_INTERRUPTED, // a GCancellable fired
    ERROR_MISSING,     // a file lacks one task's answer, which says nothing about the others
} ErrorCode;

void error_set(GError **error, ErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Sets the error and gives false, so that a check is one `return refuse(...)`.
#define refuse(...) (error_set(__VA_ARGS__), false)
// The same for functions that return a pointer.
#define refuse_null(...) (error_set(__VA_ARGS__), NULL)

// These say why, by errno, and give false.
bool refuse_to_read(GError **error, const char *path);
bool refuse_to_write(GError **error, ErrorCode code, const char *path);

bool error_is(const GError *error, ErrorCode code);

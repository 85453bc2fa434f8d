// The --html option of every command that has a page.
#pragma once

#include "cli/command.h"
#include "report/page.h"

#define HTML_OPTION                                                                                \
    { "html", OPTION_TEXT, "FILE", "also write the report as a web page" }

static inline bool page_is_wanted(const Arguments *arguments) {
    return field_has(arguments->options, "html");
}

// page_write, when the option was given.
static inline bool page_output(const Arguments *arguments, const char *view, json_t *report,
                               GError **error) {
    return !page_is_wanted(arguments) ||
           page_write(field_text(arguments->options, "html", ""), view, report, error);
}

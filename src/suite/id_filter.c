#include "suite/id_filter.h"

#include <pcre2.h>

struct IdFilter {
    pcre2_code *code;
    pcre2_match_data *match;
};

IdFilter *id_filter_new(const char *pattern, GError **error) {
    g_autoptr(IdFilter) filter = g_new0(IdFilter, 1);
    if (!pattern)
        return g_steal_pointer(&filter);
    int failure;
    PCRE2_SIZE offset;
    filter->code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, PCRE2_UTF, &failure,
                                 &offset, NULL);
    filter->match = pcre2_match_data_create(1, NULL);
    if (filter->code)
        return g_steal_pointer(&filter);
    PCRE2_UCHAR cause[200];
    pcre2_get_error_message(failure, cause, sizeof cause);
    return refuse_null(error, ERROR_INPUT, "--filter '%s' is not a regular expression: %s", pattern,
                       (const char *)cause);
}

void id_filter_free(IdFilter *filter) {
    if (!filter)
        return;
    pcre2_code_free(filter->code);
    pcre2_match_data_free(filter->match);
    g_free(filter);
}

bool id_filter_passes(IdFilter *filter, const char *id) {
    return !filter->code || pcre2_match(filter->code, (PCRE2_SPTR)id, PCRE2_ZERO_TERMINATED, 0, 0,
                                        filter->match, NULL) >= 0;
}

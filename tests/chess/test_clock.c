#include "support/check.h"

#include "chess/clock.h"

// NULL when the text is refused.
static char *read_as(const char *text) {
    Clock clock;
    return clock_parse(text, &clock, NULL) ? clock_format(&clock) : NULL;
}

TEST(usual_forms_are_read) {
    static const char *const forms[][2] = {
        {"10+0.1", "10+0.1"}, {" 10s + .1s\r\n", "10+0.1"}, {"40/2:30+1", "40/150+1"},
        {"0/60+0", "60"},     {"40/120:00", "40/7200"},     {"90:30", "5430"},
        {"0:90", "90"},       {"0.0010000", "0.001"},       {"1:05.5", "65.5"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *read = read_as(forms[i][0]);
        assert_non_null(read);
        assert_string_equal(read, forms[i][1]);
    }
}

TEST(other_forms_are_refused) {
    static const char *const forms[] = {"40/7200:3600",
                                        "40/300:30",
                                        "40/5400+30:1800+30",
                                        "40/60:20/30",
                                        "1:30:00",
                                        "1:75",
                                        "10+0.0004",
                                        "0.0016",
                                        "*180",
                                        "5m",
                                        "3|2",
                                        "10+1d",
                                        "10 1",
                                        "10\n1",
                                        "10+0,1",
                                        "1e1",
                                        "inf",
                                        "-",
                                        "",
                                        "0",
                                        "0+1",
                                        "40/",
                                        "10+",
                                        "-5"};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *read = read_as(forms[i]);
        if (read)
            fail_msg("'%s' was read as %s", forms[i], read);
    }
}

// The first are the numbers of valid clocks, and no two numbers are equal.
static const char *const tokens[] = {"1",  "2",  "5",    "30",     "40",     "59",  "0.5", "0.001",
                                     "0",  "60", "3600", "0.0004", "0.0014", "1e2", "-1",  "/",
                                     ":",  "+",  "-",    "*",      ",",      "|",   ";",   "m",
                                     "ms", "h",  "d",    "x",      "inf",    "s",   " ",   "\n"};
enum { WHOLE_NUMBERS = 6, NUMBERS = 8 };

static const char *pick(GRand *random, int among) {
    return tokens[g_rand_int_range(random, 0, among)];
}

static GPtrArray *valid_clock(GRand *random) {
    GPtrArray *words = g_ptr_array_new();
    for (const char *const *sign = (const char *[]){"/", ":", NULL}; *sign; sign++) {
        if (g_rand_boolean(random)) {
            g_ptr_array_add(words, (gpointer)pick(random, WHOLE_NUMBERS));
            g_ptr_array_add(words, (gpointer)*sign);
        }
    }
    g_ptr_array_add(words, (gpointer)pick(random, NUMBERS));
    if (g_rand_boolean(random)) {
        g_ptr_array_add(words, "+");
        g_ptr_array_add(words, (gpointer)pick(random, NUMBERS));
    }
    g_ptr_array_add(words, ""); // the place for an appended token
    g_ptr_array_add(words, NULL);
    return words;
}

// At the end of a clock: a space, the unit, or a zero after its decimals.
static bool means_nothing(const char *token, const char *last) {
    return g_ascii_isspace(*token) || g_str_equal(token, "s") ||
           (g_str_equal(token, "0") && strchr(last, '.'));
}

TEST(one_token_changes_the_clock_or_is_refused) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int accepted = 0;
    for (int round = 0; round < 50000; round++) {
        g_autoptr(GPtrArray) list = valid_clock(random);
        char **words = (char **)list->pdata;
        g_autofree char *text = g_strjoinv("", words), *read = read_as(text);
        assert_non_null(read);
        int at = g_rand_int_range(random, 0, (int)list->len - 1);
        const char *token = pick(random, G_N_ELEMENTS(tokens));
        if (g_str_equal(token, words[at]) || (!*words[at] && means_nothing(token, words[at - 1])))
            continue;
        words[at] = (char *)token;
        g_autofree char *other_text = g_strjoinv("", words), *other = read_as(other_text);
        if (g_strcmp0(read, other) == 0)
            fail_msg("'%s' and '%s' are both %s", text, other_text, read);
        accepted += other != NULL;
    }
    assert_in_range(accepted, 5000, 45000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(usual_forms_are_read),
        cmocka_unit_test(other_forms_are_refused),
        cmocka_unit_test(one_token_changes_the_clock_or_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

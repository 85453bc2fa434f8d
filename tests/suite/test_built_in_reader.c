#include "support/check.h"

#include "suite/catalogue.h"
#include "suite/load.h"

static void assert_same_item(const SuiteItem *quick, const SuiteItem *checked) {
    assert_int_equal(quick->line, checked->line);
    assert_int_equal(quick->max_points, checked->max_points);
    assert_int_equal(quick->mate, checked->mate);
    assert_int_equal(quick->has_points, checked->has_points);
    assert_null(checked->other_operations);
    for (guint i = 0; i < checked->table.count; i++)
        assert_int_equal(quick->table.entries[i].reply, checked->table.entries[i].reply);
}

// The digest covers the ids, positions, themes, tables and histories.
TEST(a_built_in_suite_is_what_its_checked_file_is) {
    for (const BuiltIn *built_in = built_in_list(); built_in->name; built_in++) {
        const SuiteRequest all = {0};
        g_autoptr(Suite) quick = suite_load((const char *[]){built_in->name, NULL}, &all, NULL);
        g_autoptr(Suite) checked =
            suite_load((const char *[]){built_in->resource, NULL}, &all, NULL);
        assert_non_null(checked);
        assert_string_equal(quick->digest, checked->digest);
        for (guint i = 0; i < checked->items->len; i++)
            assert_same_item(suite_item(quick, i), suite_item(checked, i));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_built_in_suite_is_what_its_checked_file_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

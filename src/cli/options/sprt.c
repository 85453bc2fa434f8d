#include "cli/options/sprt.h"

bool sprt_parse_bounds(const char *text, void *field, GError **error) {
    SprtPlan *plan = field;
    double elos[2] = {0};
    guint count = option_read_numbers(text, elos, 2);
    plan->elo0 = elos[0];
    plan->elo1 = elos[1];
    return (count == 2 && sprt_plan_is_valid(plan)) ||
           refuse(error, ERROR_INPUT,
                  "--sprt takes two rising Elo differences within ±%d, like 0,10, not '%s'",
                  SPRT_MAX_ELO, text);
}

bool sprt_arguments_plan(const SprtArguments *arguments, SprtPlan *plan, GError **error) {
    *plan = arguments->plan;
    plan->is_normalized = g_str_equal(arguments->model, "normalized");
    return sprt_plan_is_valid(plan) == sprt_plan_is_valid(&arguments->plan) ||
           refuse(error, ERROR_INPUT, "in normalized Elo, --sprt takes bounds within ±%d",
                  NORMALIZED_MAX_ELO);
}

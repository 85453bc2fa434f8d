// The options of an SPRT, which `match` runs and `report` applies to stored games.
#pragma once

#include "cli/command.h"
#include "match/settings.h"

typedef struct {
    SprtPlan plan;
    const char *model;
} SprtArguments;

// For a command whose `Struct` has SprtArguments called `sprt`.
// clang-format off
#define SPRT_OPTIONS(Struct, help)                                                                 \
    {"sprt", OPTION_FIELD(Struct, sprt.plan), "ELO0,ELO1", help, .parse = sprt_parse_bounds,       \
     .heading = "Stopping at a verdict (SPRT)", .reports = OF_MATCH},                              \
    {"sprt-model", OPTION_FIELD(Struct, sprt.model), "logistic|normalized",                        \
     "the Elo that the bounds are in", .initial = "logistic", .needs = "sprt",                     \
     .reports = OF_MATCH},                                                                         \
    {"sprt-alpha", OPTION_FIELD(Struct, sprt.plan.alpha), "P",                                     \
     "the chance of wrongly accepting ELO1", 1e-6, 0.49, "0.05", .needs = "sprt",                  \
     .reports = OF_MATCH},                                                                         \
    {"sprt-beta", OPTION_FIELD(Struct, sprt.plan.beta), "P",                                       \
     "the chance of wrongly accepting ELO0", 1e-6, 0.49, "0.05", .needs = "sprt",                  \
     .reports = OF_MATCH}
// clang-format on

bool sprt_parse_bounds(const char *text, void *plan, GError **error);
// The plan is not valid when --sprt was not given.
bool sprt_arguments_plan(const SprtArguments *arguments, SprtPlan *plan, GError **error);

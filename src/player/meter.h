// What a run has spent on language models, and how much and how fast it may. All threads share one
// meter.
#pragma once

#include "base/cancel.h"

// Zero is no limit.
typedef struct {
    gint64 max_total_tokens;
    double max_cost, requests_per_minute;
} Budget;

typedef struct {
    gint64 tokens;
    double cost; // of those that have a price
} Spending;

// All but the budget starts as zeros.
typedef struct {
    Budget budget;
    Spending spent;
    gint64 next_turn; // the time before which no request starts
} Meter;

static inline void spending_add(Spending *total, Spending more) {
    total->tokens += more.tokens;
    total->cost += more.cost > 0 ? more.cost : 0; // not NaN
}

void meter_add(Meter *meter, Spending more);
Spending meter_spent(const Meter *meter);
// Fails, with `code`, once a cap is reached.
bool meter_check(const Meter *meter, ErrorCode code, GError **error);
// Waits until a request may start. Fails with ERROR_TRANSIENT at a cap, or with ERROR_INTERRUPTED.
bool meter_admit(Meter *meter, GCancellable *cancel, GError **error);

#include "player/meter.h"

#include <math.h>

// So that ten requests at $0.10 reach a cap of $1, although their sum is rounded down.
#define ROUNDING 1e-9

static GMutex lock; // for every meter, so that one needs no setting up

void meter_add(Meter *meter, Spending more) {
    g_mutex_lock(&lock);
    spending_add(&meter->spent, more);
    g_mutex_unlock(&lock);
}

Spending meter_spent(const Meter *meter) {
    g_mutex_lock(&lock);
    Spending spent = meter->spent;
    g_mutex_unlock(&lock);
    return spent;
}

bool meter_check(const Meter *meter, ErrorCode code, GError **error) {
    const Budget *budget = &meter->budget;
    Spending spent = meter_spent(meter);
    if (budget->max_total_tokens && spent.tokens >= budget->max_total_tokens)
        return refuse(error, code,
                      "%" G_GINT64_FORMAT
                      " tokens used: --max-total-tokens is reached; raise it to go on",
                      spent.tokens);
    return !budget->max_cost || spent.cost < budget->max_cost * (1 - ROUNDING) ||
           refuse(error, code, "$%.4f spent: --max-cost is reached; raise it to go on", spent.cost);
}

// 0 when the turn is taken, and else the time of the next one.
static gint64 take_turn(Meter *meter) {
    double pace = meter->budget.requests_per_minute;
    g_mutex_lock(&lock);
    gint64 now = g_get_monotonic_time(), due = meter->next_turn;
    if (pace && now >= due)
        meter->next_turn = now + (gint64)ceil(60.0 * G_USEC_PER_SEC / pace);
    g_mutex_unlock(&lock);
    return now >= due ? 0 : due;
}

// Turns are not booked ahead, so those who wait see a spent cap after one turn at most.
bool meter_admit(Meter *meter, GCancellable *cancel, GError **error) {
    while (meter_check(meter, ERROR_TRANSIENT, error)) {
        gint64 due = take_turn(meter);
        if (!due)
            return true;
        if (!cancel_sleep_until(cancel, due, error))
            return false;
    }
    return false;
}

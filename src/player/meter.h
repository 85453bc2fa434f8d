// The tokens that a run has been billed for, and its cap on them. All threads share one meter.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    gint64 cap; // 0 is none
    _Atomic gint64 used;
} TokenMeter;

static inline bool meter_is_spent(const TokenMeter *meter) {
    return meter->cap && meter->used >= meter->cap;
}

// Estimates, before anything is sent, what a request to a model will take.
#pragma once

#include "player/class.h"

// What a reply is taken to reach at most, when only the server limits it.
enum { ASSUMED_REPLY_TOKENS = 16000 };

typedef struct {
    double requests, input_tokens, output_tokens;
} Traffic;

typedef struct {
    Traffic least; // the first reply is just a legal move
    Traffic most;  // every try or turn is used, and every reply runs to its limit
    bool assumes_limit;
} TrafficRange;

// The player must be one that calls a model.
TrafficRange traffic_of(const PlayerSpec *spec, const Request *request);

static inline void traffic_add(Traffic *total, const Traffic *more) {
    total->requests += more->requests;
    total->input_tokens += more->input_tokens;
    total->output_tokens += more->output_tokens;
}

// What a kind of player implements. Only src/player includes this.
#pragma once

#include "player/player.h"

struct PlayerClass {
    const char *name;
    // Once, before any run: checks the settings and sets the spec's name, sha256 and shared data.
    bool (*prepare)(PlayerSpec *spec, GError **error);
    // An instance's state. `start` and `stop` may be NULL.
    void *(*start)(const PlayerSpec *spec);
    void (*stop)(void *state);
    // As player_play. Where `time_us` is left 0, the caller fills in the time that the call took.
    Answer *(*play)(void *state, const PlayerSpec *spec, const Request *request, GError **error);
    // As player_spec_preview; may be NULL.
    char *(*preview)(const PlayerSpec *spec, const Request *request);
};

extern const PlayerClass engine_class, random_class, llm_class, human_class;

// What a kind of player is given, and what it implements. The rest of the program uses player.h.
#pragma once

#include "base/cancel.h"
#include "chess/answer.h"
#include "chess/game.h"
#include "player/info.h"
#include "player/meter.h"
#include "player/thought.h"

enum { PLAYER_DEFAULT_MOVETIME_MS = 1000 };

typedef struct PlayerClass PlayerClass;

typedef struct {
    PlayerInfo info;
    const PlayerClass *class;
    Limit limit;    // from --movetime, --nodes and --depth; all zero when none was given
    void *prepared; // the class's own, read-only once prepared
    GDestroyNotify free_prepared;
    GPtrArray *versions; // of a model, as they have been reported; see player_spec_note_version
} PlayerSpec;

typedef struct {
    const Game *game;
    const char *id; // in a rating: what files of prompts and replies call this request
    Limit limit;    // an engine takes all zero as one second
    bool new_game; // forget earlier requests: set for each test position and each game's first move
    bool in_game;  // the moves so far are a real game, and the player may resign
    bool is_probe; // a quick extra search, whose failure is no fault
    guint64 seed;  // the source of any randomness
    GCancellable *cancel;
    Meter *meter;        // or NULL; once it is spent, a model fails with ERROR_TRANSIENT
    bool move_on_cancel; // an engine then gives its best move so far instead of ERROR_INTERRUPTED
    ThoughtFunc on_thought; // or NULL; gets each best line of an engine
    void *listener;
} Request;

struct PlayerClass {
    PlayerKind kind; // an engine's may change once it has been started
    // Once, before any run: checks the settings, and sets the spec's name, sha256 and `prepared`.
    // May be NULL.
    bool (*prepare)(PlayerSpec *spec, GError **error);
    // An instance's state. `start` and `stop` may be NULL.
    void *(*start)(const PlayerSpec *spec);
    void (*stop)(void *state);
    // As player_play. Where `time_us` is left 0, the caller fills in the time that the call took.
    Answer *(*play)(void *state, const PlayerSpec *spec, const Request *request, GError **error);
    // As player_spec_preview; may be NULL.
    char *(*preview)(const PlayerSpec *spec, const Request *request);
    // As player_expect_game; may be NULL.
    void (*expect_game)(void *state);
};

extern const PlayerClass engine_class, random_class, llm_class, replies_class, human_class;

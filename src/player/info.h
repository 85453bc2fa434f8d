// Who a player is and how it was set up: all that a run file keeps of it.
#pragma once

#include "chess/answer.h"
#include "player/meter.h"
#include "player/settings.h"

#define REPLIES_PREFIX "replies:"

typedef enum {
    PLAYER_UCI,
    PLAYER_XBOARD,
    PLAYER_LLM,
    PLAYER_HUMAN,
    PLAYER_RANDOM,
    PLAYER_RUNG,
    PLAYER_KIND_COUNT, // also a kind that only a newer version knows
} PlayerKind;

typedef struct {
    char *name; // --name, or what the player calls itself
    PlayerKind kind;
    char *sha256; // read it with player_sha256
    // Short hashes of a model's own prompts and of --extra-json, to tell runs apart by; or NULL.
    const char *prompt_digest, *extra_json_digest; // interned
    const char *own_name;                          // what an engine calls itself; interned, or NULL
    json_t *parts; // hashes of the further programs and files that it uses, by name; or NULL
    // What the player really uses: defaults that matter are written out, and what it ignores is
    // not.
    PlayerSettings settings;
    GThread *hashing; // gives the interned hash in place of `sha256`; or NULL
} PlayerInfo;

// Of an engine's program or whatever else decides the answers; or NULL. It may wait for the hash,
// and only the main thread may call it.
const char *player_sha256(const PlayerInfo *player);

PlayerInfo player_info_copy(const PlayerInfo *player);
void player_info_clear(PlayerInfo *player);

// Without secrets. A new reference.
json_t *player_info_to_json(const PlayerInfo *player);
PlayerInfo player_info_from_json(const json_t *json);

static inline bool player_is_engine(const PlayerInfo *player) {
    return player->kind == PLAYER_UCI || player->kind == PLAYER_XBOARD;
}

// A language model whose replies are read from a file.
static inline bool player_is_replies(const PlayerInfo *player) {
    return player->kind == PLAYER_LLM && g_str_has_prefix(player->settings.engine, REPLIES_PREFIX);
}

static inline bool player_calls_model(const PlayerInfo *player) {
    return player->kind == PLAYER_LLM && !player_is_replies(player);
}

// Whether the player option means anything to a player of its kind.
bool player_uses(const PlayerInfo *player, const Option *option);

// In the currency of --price-in and --price-out; NaN without them.
double player_cost(const PlayerInfo *player, const Effort *used);
// What those tokens count towards a run's caps: nothing, when they were spent elsewhere.
Spending player_spending(const PlayerInfo *player, const Effort *used);

// One interface to everything that picks moves. A PlayerSpec describes a player and is shared by
// all threads; a Player is one running instance, used by one thread at a time.
#pragma once

#include "base/cancel.h"
#include "chess/answer.h"
#include "chess/game.h"

enum { PLAYER_DEFAULT_MOVETIME_MS = 1000 };

typedef struct PlayerClass PlayerClass;
typedef struct Player Player;

typedef struct {
    char *text;       // what followed -e
    json_t *settings; // the player options that were given, by option name
    const PlayerClass *kind;
    char *name;   // --name, or what the player calls itself
    char *sha256; // of an engine's program or whatever else decides the answers; or NULL
    Limit limit;  // from --movetime, --nodes and --depth; all zero when none was given
    void *shared; // the kind's own, read-only once prepared
    GDestroyNotify free_shared;
} PlayerSpec;

typedef struct {
    const Game *game;
    Limit limit;   // an engine takes all zero as one second
    bool new_game; // forget earlier requests: set for each test position and each game's first move
    bool in_game;  // the moves so far are a real game, and the player may resign
    guint64 seed;  // the source of any randomness
    GCancellable *cancel;
    bool move_on_cancel; // an engine then gives its best move so far instead of ERROR_INTERRUPTED
} Request;

// Takes a reference to `settings`, whose "engine" member is the text after -e. Checks everything
// that can be checked before a run: an engine is started once and must honour its limit.
PlayerSpec *player_spec_new(json_t *settings, GError **error);
void player_spec_free(PlayerSpec *spec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlayerSpec, player_spec_free)

// Gives an engine that has no limit this time for each move.
void player_spec_default_movetime(PlayerSpec *spec, gint64 movetime_ms);

// "uci", "xboard", "llm", "random" or "human".
const char *player_spec_kind(const PlayerSpec *spec);
bool player_spec_is_engine(const PlayerSpec *spec);
// Fails unless the player can give `multipv` scored lines.
bool player_spec_check_analysis(const PlayerSpec *spec, int multipv, GError **error);
// What would be sent for `request`, newly allocated; NULL for a kind that has nothing to show.
char *player_spec_preview(const PlayerSpec *spec, const Request *request);

// Starts nothing until the first request. `spec` must outlive the player.
Player *player_new(const PlayerSpec *spec);
void player_free(Player *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Player, player_free)

// The position must have a legal move. Returns NULL only for a failure of the surroundings. After
// a crash or hang, the next request restarts the engine; one that keeps failing is ERROR_FATAL.
Answer *player_play(Player *player, const Request *request, GError **error);

// One interface to everything that picks moves. A PlayerSpec describes a player and is shared by
// all threads; a Player is one running instance, used by one thread at a time.
#pragma once

#include "player/class.h"

typedef struct Player Player;

// From the text after -e. Any engine counts as PLAYER_UCI until it has been started.
PlayerKind player_kind_named(const char *text);
// Checks everything that can be checked before a run: an engine is started once and must honour its
// limit.
PlayerSpec *player_spec_new(const PlayerSettings *settings, GError **error);
void player_spec_free(PlayerSpec *spec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlayerSpec, player_spec_free)

// The same program under another name, without a second trial. The caller may change its limit and
// its random moves. `original` must outlive it.
PlayerSpec *player_spec_variant(const PlayerSpec *original, const char *name);

static inline PlayerSpec *player_spec_at(const GPtrArray *specs, guint index) {
    return specs->pdata[index];
}

// Gives an engine that has no limit this time for each move.
void player_spec_default_movetime(PlayerSpec *spec, gint64 movetime_ms);
// Whether an engine gets its time for a move as a share of a clock. Not while it is searching.
void player_spec_set_by_clock(PlayerSpec *spec, bool by_clock);

// Fails unless the player can give `multipv` scored lines.
bool player_spec_check_analysis(const PlayerSpec *spec, int multipv, GError **error);
// What would be sent for `request`, newly allocated; NULL for a kind that has nothing to show.
char *player_spec_preview(const PlayerSpec *spec, const Request *request);

// Tells the version of a model's stored answer; player_play then refuses any other. `version` is
// interned, or NULL.
void player_spec_note_version(const PlayerSpec *spec, const char *version);

// Fails for a cap on the cost when a model among the PlayerSpecs has no prices.
bool players_check_budget(const GPtrArray *specs, const Budget *budget, GError **error);

// Starts nothing until the first request. `spec` must outlive the player.
Player *player_new(const PlayerSpec *spec);
void player_free(Player *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Player, player_free)

// The next request starts a game. An engine begins to clear its memory, and this does not wait.
void player_expect_game(Player *player);
// The position must have a legal move. Returns NULL only for a failure of the surroundings. After
// a crash or hang, the next request restarts the engine; one that keeps failing is ERROR_FATAL.
Answer *player_play(Player *player, const Request *request, GError **error);

// What the user said about one player: a field for each player option. See base/option.h.
#pragma once

#include "base/option.h"

typedef struct {
    double st;
    const char *tc;
    gint64 mps;
    bool san;
} XboardSettings;

typedef struct {
    const char *base_url, *key_file, *api, *mode, *reasoning_effort, *extra_json;
    const char *position_as, *prompt, *prompt_first, *prompt_retry, *system;
    double temperature;
    gint64 max_tokens, max_attempts, max_output_tokens, max_turns, compaction_threshold, retries;
    bool no_stream;
    double price_in, price_cached, price_out;
} LlmSettings;

typedef struct {
    const char *engine; // what followed -e
    gint64 threads, hash, movetime, nodes, depth, contempt;
    const char **engine_options; // "NAME=VALUE"
    const char *proto, *name, *log_file, *dir;
    double random_moves, timeout, start_timeout;
    const char *clock; // as clock_format writes it
    double elo, random_resign;
    const char *label;
    bool restart, stop_when_solved;
    bool for_ccrl; // no option: the engine gets its least overhead, and pauses between commands
    XboardSettings xboard;
    LlmSettings llm;
} PlayerSettings;

#define PLAYER_FIELD(field) OPTION_FIELD(PlayerSettings, field)

extern const Option player_options[], game_options[], position_options[], xboard_options[],
    llm_options[];

// Settings with nothing given.
PlayerSettings player_settings_none(void);
PlayerSettings player_settings_copy(const PlayerSettings *settings);
void player_settings_clear(PlayerSettings *settings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlayerSettings, player_settings_clear)
// Whether nodes or depth alone limit its searches, so that a busy machine changes no move.
bool player_settings_are_untimed(const PlayerSettings *settings);
// Walks through the lists: the first option for NULL, and NULL after the last.
const Option *player_option_after(const Option *option);

// Whether --position-as asks for the game's moves.
static inline bool llm_needs_history(const LlmSettings *settings) {
    return settings->position_as && !g_str_equal(settings->position_as, "fen");
}

// What engines call their number of threads.
extern const char *const thread_option_names[];
// The threads or the hash, if the engine's option of this name sets one of them; else NULL.
gint64 *player_setting_behind(PlayerSettings *settings, const char *name);

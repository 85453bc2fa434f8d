#include "player/settings.h"

#include "chess/clock.h"

// Such as the network of EvalFile=net.nnue.
static char **files_in_assignment(const char *text) {
    const char *equals = strchr(text, '=');
    return equals ? g_strdupv((char *[]){(char *)equals + 1 + strspn(equals + 1, " "), NULL})
                  : NULL;
}

const Option player_options[] = {
    {"threads", PLAYER_FIELD(threads), "N", "engine threads [1]", 1, 4096, .letter = 't',
     .for_engines = true, .heading = "Engine settings"},
    {"hash", PLAYER_FIELD(hash), "MB",
     "engine hash size [32; 16 in the --ccrl run, 128 in analyze]", 1, 1 << 25, .letter = 'h',
     .alias = "hash-mb", .for_engines = true},
    {"movetime", PLAYER_FIELD(movetime), "MS", "time for each move; the usual limit", 1, 1e9,
     .yields_to = {"move-time-sec"}, .for_engines = true, .is_limit = true,
     .heading = "An engine's limit"},
    {"nodes", PLAYER_FIELD(nodes), "N",
     "nodes for each move; use it for results that repeat on any machine", 1, 1e15,
     .for_engines = true, .is_limit = true},
    {"depth", PLAYER_FIELD(depth), "N", "plies for each move; engines differ in what a ply costs",
     1, 1000, .for_engines = true, .is_limit = true},
    {"option", PLAYER_FIELD(engine_options), "NAME=VALUE",
     "set an engine option; repeatable; for threads and hash use -t and -h", .for_engines = true,
     .file = FILE_READ, .files_in = files_in_assignment, .heading = "Engine settings"},
    {"contempt", PLAYER_FIELD(contempt), "N",
     "the original script's way to say --option Contempt=N", -1e4, 1e4, .for_engines = true},
    {"proto", PLAYER_FIELD(proto), "uci|wb", "protocol; wb is xboard [uci, else wb]",
     .for_engines = true},
    {"dir", PLAYER_FIELD(dir), "FOLDER", "the engine's working folder [the current one]",
     .for_engines = true},
    {"random-moves", PLAYER_FIELD(random_moves), "PERCENT", "play a random move this often", 0, 100,
     .heading = "Any player"},
    {"name", PLAYER_FIELD(name), "NAME", "the player's name in reports",
     .stored = STORED_INCIDENTAL},
    {"timeout", PLAYER_FIELD(timeout), "SECONDS", "longest wait for a move, or silence of a server",
     0.001, 1e7, .stored = STORED_INCIDENTAL},
    {"start-timeout", PLAYER_FIELD(start_timeout), "SECONDS", "longest wait for an engine to start",
     0.001, 1e7, .for_engines = true, .stored = STORED_INCIDENTAL, .heading = "Engine settings"},
    {"log-file", PLAYER_FIELD(log_file), "FILE",
     "append the engine's dialogue to FILE; use it to debug an engine", .for_engines = true,
     .file = FILE_APPENDED, .shares = "log-file", .stored = STORED_NEVER},
    {0},
};

static bool parse_clock(const char *text, void *field, GError **error) {
    Clock clock;
    if (!clock_parse(text, &clock, error))
        return false;
    g_autofree char *formatted = clock_format(&clock);
    *(const char **)field = g_intern_string(formatted);
    return true;
}

const Option game_options[] = {
    {"clock", PLAYER_FIELD(clock), "TIME",
     "a game clock for all, [MOVES/]SECONDS[+INC]; use it to test time use", .parse = parse_clock,
     .heading = "An engine's limit"},
    {"elo", PLAYER_FIELD(elo), "N", "its known rating, from which the others are rated", -1e4, 1e4,
     .stored = STORED_INCIDENTAL, .heading = "Any player"},
    {"random-resign", PLAYER_FIELD(random_resign), "PERCENT", "resign at this share of the moves",
     0, 100},
    {0},
};

const Option position_options[] = {
    {"label", PLAYER_FIELD(label), "TEXT",
     "a commit or any text, stored beside the name; use it to mark a build",
     .stored = STORED_INCIDENTAL, .heading = "Any player"},
    {"restart", PLAYER_FIELD(restart), NULL, "start the engine anew for each position",
     .for_engines = true, .heading = "Engine settings"},
    {"stop-when-solved", PLAYER_FIELD(stop_when_solved), NULL,
     "end a search that holds a right move", .for_engines = true, .heading = "An engine's limit"},
    {0},
};

const Option xboard_options[] = {
    {"st", PLAYER_FIELD(xboard.st), "SECONDS",
     "the original script's --movetime, in seconds; use --movetime", 0.001, 1e6,
     .yields_to = {"movetime"}, .for_engines = true, .is_limit = true, .heading = "xboard engines"},
    {"tc", PLAYER_FIELD(xboard.tc), "MIN[:SS]",
     "think as on this clock, which never runs down; use --movetime", .is_limit = true},
    {"mps", PLAYER_FIELD(xboard.mps), "N", "moves in the time of --tc [40]; alone, it means --tc 1",
     0, 1000},
    {"san", PLAYER_FIELD(xboard.san), NULL, "accepted; SAN is always understood",
     .stored = STORED_INCIDENTAL},
    {0},
};

const Option llm_options[] = {
    {"base-url", PLAYER_FIELD(llm.base_url), "URL", "the server's address [the provider's]",
     .stored = STORED_NEVER, .heading = "Language models"},
    {"key-file", PLAYER_FIELD(llm.key_file), "FILE", "holds the key [the provider's key variable]",
     .file = FILE_READ, .stored = STORED_NEVER},
    {"api", PLAYER_FIELD(llm.api), "chat|completions|responses|messages",
     "wire format [the provider's]"},
    {"mode", PLAYER_FIELD(llm.mode), "direct|agent", "ask for a move, or run a tool loop [direct]"},
    {"temperature", PLAYER_FIELD(llm.temperature), "T", "sampling temperature [the model's]", 0, 2},
    {"reasoning-effort", PLAYER_FIELD(llm.reasoning_effort), "LEVEL",
     "such as none, low, medium or high [the model's]"},
    {"max-tokens", PLAYER_FIELD(llm.max_tokens), "N",
     "most output tokens in one reply; to cap a run, use --max-cost", 1, 1e7},
    {"extra-json", PLAYER_FIELD(llm.extra_json), "JSON", "an object to merge into each request",
     .stored = STORED_NEVER},
    {"position-as", PLAYER_FIELD(llm.position_as), "fen|moves|both",
     "how the prompt gives a position [fen; completions: moves; games: both]"},
    {"prompt", PLAYER_FIELD(llm.prompt), "FILE", "template that asks for a move", .file = FILE_READ,
     .stored = STORED_INCIDENTAL},
    {"prompt-first", PLAYER_FIELD(llm.prompt_first), "FILE", "template for a game's first move",
     .file = FILE_READ, .stored = STORED_INCIDENTAL},
    {"prompt-retry", PLAYER_FIELD(llm.prompt_retry), "FILE",
     "template after a reply with no legal move", .file = FILE_READ, .stored = STORED_INCIDENTAL},
    {"system", PLAYER_FIELD(llm.system), "FILE", "holds a system prompt", .file = FILE_READ,
     .stored = STORED_INCIDENTAL},
    {"max-attempts", PLAYER_FIELD(llm.max_attempts), "N", "direct mode: tries for a legal move [5]",
     1, 100},
    {"max-output-tokens", PLAYER_FIELD(llm.max_output_tokens), "N",
     "agent mode: budget for all replies about a position [100000]", 1, 1e8},
    {"max-turns", PLAYER_FIELD(llm.max_turns), "N", "agent mode: turn cap [budget / 2000]", 1, 1e5},
    {"compaction-threshold", PLAYER_FIELD(llm.compaction_threshold), "N",
     "agent mode: summarise at this many tokens", 1, 1e8},
    {"retries", PLAYER_FIELD(llm.retries), "N",
     "repeats after a server's failure; for bad moves see --max-attempts [6]", 0, 100,
     .stored = STORED_INCIDENTAL},
    {"no-stream", PLAYER_FIELD(llm.no_stream), NULL, "ask for whole replies, not streams",
     .stored = STORED_INCIDENTAL},
    {"price-in", PLAYER_FIELD(llm.price_in), "USD", "price of a million input tokens", 0, 1e6,
     .serves = "price-out", .stored = STORED_INCIDENTAL},
    {"price-cached", PLAYER_FIELD(llm.price_cached), "USD",
     "price of a million cached ones [--price-in]", 0, 1e6, .serves = "price-in",
     .stored = STORED_INCIDENTAL},
    {"price-out", PLAYER_FIELD(llm.price_out), "USD", "price of a million output tokens", 0, 1e6,
     .serves = "price-in", .stored = STORED_INCIDENTAL},
    {0},
};

static const Option *const lists[] = {player_options, game_options, position_options,
                                      xboard_options, llm_options};

PlayerSettings player_settings_none(void) {
    PlayerSettings settings = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        options_reset(lists[i], &settings);
    return settings;
}

PlayerSettings player_settings_copy(const PlayerSettings *settings) {
    PlayerSettings copy = *settings;
    copy.engine_options = g_memdup2(copy.engine_options,
                                    (option_list_length(copy.engine_options) + 1) * sizeof(char *));
    return copy;
}

void player_settings_clear(PlayerSettings *settings) {
    g_clear_pointer(&settings->engine_options, g_free);
}

const Option *player_option_after(const Option *option) {
    if (!option || option[1].name)
        return option ? option + 1 : lists[0];
    for (size_t i = 0; i + 1 < G_N_ELEMENTS(lists); i++)
        for (const Option *listed = lists[i]; listed->name; listed++)
            if (listed == option)
                return lists[i + 1];
    return NULL;
}

bool player_settings_are_untimed(const PlayerSettings *settings) {
    return (settings->nodes || settings->depth) && !settings->movetime && !settings->clock &&
           !settings->xboard.st;
}

const char *const thread_option_names[] = {"Threads", "Number of Threads", "Cores", "Max CPUs",
                                           NULL};

gint64 *player_setting_behind(PlayerSettings *settings, const char *name) {
    for (const char *const *known = thread_option_names; *known; known++)
        if (g_ascii_strcasecmp(name, *known) == 0)
            return &settings->threads;
    return g_ascii_strcasecmp(name, "Hash") == 0 ? &settings->hash : NULL;
}

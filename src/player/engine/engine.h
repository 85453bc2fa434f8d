// An engine as a player: what its two protocols share, and what each must provide.
#pragma once

#include "base/pattern.h"
#include "player/class.h"
#include "player/engine/channel.h"
#include "player/engine/declaration.h"

enum { ENGINE_DEFAULT_HASH_MB = 32 };

typedef struct Protocol Protocol;
typedef struct Engine Engine;

// PlayerSpec.prepared of an engine.
typedef struct {
    char **argv;
    const char *folder; // that it runs in, or NULL
    GThread *hashing;   // reads those two; or NULL
    const Protocol *protocol;
    Declaration *declared;
    GPtrArray *setup; // the lines that configure each new process
    FILE *log;
    bool needs_clock; // it does not know its protocol's command for a time for each move
    Engine *spare;    // atomic: the trial's process, until a player takes it over; or NULL
} EngineProgram;

// What a process was last asked to do.
typedef enum { STAGE_START, STAGE_POSITION, STAGE_SEARCH, STAGE_SEARCH_ON_CLOCK } EngineStage;

struct Engine {
    const PlayerSpec *spec;
    const EngineProgram *program;
    Channel *channel; // NULL until started, and after a fault
    gint64 startup_us;
    int faults_in_a_row;
    EngineStage stage;
    gint64 search_started, last_search_us;
    bool is_told_to_move;
    bool forgets;  // for all that its trial shows, a new game makes it as good as a new process
    char *refusal; // the line in which it turned down the position, or NULL
    // The protocol's memory of this process.
    int multipv;
    bool has_least_overhead;
    bool is_cleared; // for the next game
    guint pings;
    Game *known_game;
    int period, period_start; // the moves between time controls, and the ply that it counts from
};

struct Protocol {
    PlayerKind kind;
    // Reads the engine's declarations; false when it does not speak this protocol.
    bool (*greet)(Channel *channel, Declaration *declared);
    // Turns the settings into `program->setup`, refusing what the engine cannot do.
    bool (*plan_setup)(EngineProgram *program, PlayerSpec *spec, GError **error);
    // Waits until the engine has digested what was sent.
    void (*synchronize)(Engine *engine);
    // Brings the engine to the request's position; then `search` starts it and reads its answer.
    // Trouble stays in the channel's status.
    void (*set_position)(Engine *engine, const Request *request);
    void (*search)(Engine *engine, const Request *request, Answer *answer);
    // As player_expect_game; may be NULL.
    void (*expect_game)(Engine *engine);
    // Whether the request needs a new process; may be NULL.
    bool (*is_spent)(const Engine *engine, const Request *request);
    const char *move_now;
    gint64 movetime_unit_ms; // its command for a time for each move takes multiples of this
};

extern const Protocol uci_protocol, xboard_protocol;

// A number among the settings that the engine is told, if it has a means for that.
typedef struct {
    const char *name; // of the option
    gint64 *value;
    gint64 unset, fallback;
} EngineNumber;

#define THREADS_OF(spec) ((EngineNumber){"threads", &(spec)->info.settings.threads, 0, 1})
#define HASH_OF(spec)                                                                              \
    ((EngineNumber){"hash", &(spec)->info.settings.hash, 0, ENGINE_DEFAULT_HASH_MB})
#define CONTEMPT_OF(spec)                                                                          \
    ((EngineNumber){"contempt", &(spec)->info.settings.contempt, OPTION_UNSET, 0})

// For protocols: makes the setting what the engine will use, so that reports are true, and warns if
// that is not what was asked. `option` gives its range; without one, the setting is dropped.
bool engine_settle_number(const PlayerSpec *spec, EngineNumber number, const EngineOption *option);
// For protocols: the next line of a search. It asks for the move at once when the request says so.
char *engine_read_search(Engine *engine, const Request *request);
// For protocols: tells the request's listener of a thought, of which only `pv`, `is_bound` and the
// depth are set. `answer` is up to date.
void engine_pass_on(Engine *engine, const Request *request, const Answer *answer, Thought thought);
// For protocols: ends the search if `line` matches.
void engine_note_refusal(Engine *engine, Pattern *refusal, const char *line);
// For protocols: sets the outcome and move from what the engine wrote as its move.
void engine_take_move(const Request *request, const char *text, Answer *answer);

// Starts a process, greets it and records what it declares. Trouble stays in the status; NULL
// means that no process could be started.
Channel *engine_greet(const PlayerSpec *spec, GCancellable *cancel, Declaration *declared,
                      GError **error);
// Sends the setup to a greeted engine and waits until it is ready.
void engine_configure(Engine *engine);
// Puts a request to a running process, which may take `timeout` seconds; 0 allows what suits the
// limit. Trouble stays in the channel's status and in `refusal`.
void engine_search(Engine *engine, const Request *request, double timeout, Answer *answer);
// The same, after starting a process where one is needed. NULL when none can be started.
Answer *engine_ask(Engine *engine, const Request *request, double timeout, GError **error);
// PlayerClass.play for engines.
Answer *engine_play(void *state, const PlayerSpec *spec, const Request *request, GError **error);
// Refuses an engine that is seen to ignore the spec's node or depth limit. Sets `needs_clock` and
// `forgets`.
bool engine_probe_limit(Engine *engine, GError **error);
void engine_hang_up(Engine *engine);

// `given` is a timeout among the settings, or 0.
static inline gint64 engine_wait_us(double given, double default_seconds) {
    return (gint64)(MIN(given ? given : default_seconds, 1e9) * G_USEC_PER_SEC);
}

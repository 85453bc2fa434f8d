// What a command is, and the parsed command line that it gets.
#pragma once

#include "job/job.h"
#include "suite/load.h"

typedef enum {
    STATUS_DONE = 0,
    STATUS_GATE_FAILED = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_FAULTS = 3,
    STATUS_INTERRUPTED = 130,
    STATUS_OF_ERROR = -1, // the command set its GError, whose code gives the status
} Status;

#define refuse_usage(error, ...) (error_set(error, ERROR_INPUT, __VA_ARGS__), STATUS_OF_ERROR)

static inline Status status_if(bool is_done) {
    return is_done ? STATUS_DONE : STATUS_OF_ERROR;
}

// What can be made from stored runs: the bits of Option.reports.
typedef enum {
    OF_RATING = 1,
    OF_COMPARISON = 2,
    OF_LEADERBOARD = 4,
    OF_ANALYSIS = 8,
    OF_MATCH = 16,
    OF_HISTORY = 32,
    OF_SUITES = 64, // two versions of a suite
    OF_REVIEW = 128,
    OF_SCORES = OF_RATING | OF_COMPARISON | OF_LEADERBOARD | OF_HISTORY,
} ReportKind;

// The options that several commands have. A command with more has a struct that starts with this.
typedef struct {
    char **operands;         // NULL-terminated
    GArray *players;         // PlayerSettings: one for each -e, with the options before the first
    PlayerSettings for_all;  // those options alone
    GPtrArray *given;        // Option: those that were typed, but for one player's own
    GPtrArray *given_to_one; // Option: those that were typed after some -e

    const char **suites, **games; // -f, --from-games
    SuiteRequest selection;
    guint64 seed;
    guint epochs; // 0 when not given
    bool dry_run;
    JobOptions job;
    const char *calibration;
    bool json;
    const char *output, *csv, *html, *pgn, *markdown, *regressions, *improvements, *findings;
    const char *blunders;
    double fail_under, fail_over;
    bool fail_on_regression;
    const char *fail_on;
    const char *fen, *game, *moves;
} Arguments;

// Option.heading, where several lists add to one group.
#define POSITIONS_HEADING "Positions"
#define RATING_HEADING "The rating"
#define RUN_HEADING "The run"
#define OUTPUT_HEADING "Output"
#define GATE_HEADING "Exit status"

#define SHARED_FIELD(field) OPTION_FIELD(Arguments, field)

typedef enum { TAKES_NO_PLAYER, TAKES_ENGINE, TAKES_ANY_PLAYER } PlayerUse;

typedef struct {
    const char *name;
    const char *summary;  // one line, without a full stop
    const char *usage;    // what follows the name: "-f SUITE -e PLAYER [OPTIONS]"
    const char *examples; // lines of "sts_rating …\n"
    const char *common;   // the names of the options that --help shows first, between spaces
    const char *notes;    // lines that follow those; or NULL
    const Option *options[12];
    size_t size;            // of its struct, when that is more than Arguments
    PlayerUse player_use;   // adds -e and the player options
    bool plays_games;       // adds --clock and the like to them
    bool scores_positions;  // adds --label and the like
    const Option *operands; // what they name; NULL when it takes none
    // Optional: fills in what follows from other options, so that those files are checked too.
    void (*complete)(Arguments *arguments);
    const Option *implied; // fields that only `complete` sets
    Status (*run)(Arguments *arguments, GError **error);
} Command;

extern const Option input_files; // the usual operands

// NULL-terminated, in the order of --help.
const Command *const *command_list(void);

static inline PlayerSettings *arguments_player(const Arguments *arguments, guint index) {
    return &g_array_index(arguments->players, PlayerSettings, index);
}

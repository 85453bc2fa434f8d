// What a command is, and the parsed command line that it gets.
#pragma once

#include "base/error.h"
#include "base/fields.h"
#include "base/option.h"

typedef enum {
    STATUS_DONE = 0,
    STATUS_GATE_FAILED = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_FAULTS = 3,
    STATUS_INTERRUPTED = 130,
    STATUS_OF_ERROR = -1, // the command set its GError, whose code gives the status
} Status;

typedef struct {
    json_t *options; // by option name; includes the player options given before the first -e
    json_t *players; // an array: for each -e its settings, with "engine" and the shared ones
    char **operands; // NULL-terminated
} Arguments;

typedef enum { TAKES_NO_PLAYER, TAKES_ENGINE, TAKES_ANY_PLAYER } PlayerUse;

typedef struct {
    const char *name;
    const char *summary;  // one line, without a full stop
    const char *usage;    // what follows the name: "-f SUITE -e PLAYER [OPTIONS]"
    const char *examples; // lines of "sts_rating …\n"
    const Option *tables[8];
    PlayerUse player_use; // adds -e and the player options
    bool takes_operands;
    Status (*run)(const Arguments *arguments, GError **error);
} Command;

// NULL-terminated, in the order of --help.
const Command *const *command_list(void);

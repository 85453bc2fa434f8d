#include "player/settings.h"

const Option player_options[] = {
    {"threads", OPTION_INTEGER, "N", "engine threads [1]", 1, 4096, .letter = 't'},
    {"hash", OPTION_INTEGER, "MB", "engine hash size [32]", 1, 1 << 25, .letter = 'h',
     .alias = "hash-mb"},
    {"movetime", OPTION_INTEGER, "MS", "time for each move", 1, 1e9},
    {"nodes", OPTION_INTEGER, "N", "nodes for each move", 1, 1e15},
    {"depth", OPTION_INTEGER, "N", "search depth for each move", 1, 1000},
    {"option", OPTION_LIST, "NAME=VALUE", "set an engine option; repeatable"},
    {"contempt", OPTION_INTEGER, "N", "the engine's Contempt option", -1e4, 1e4},
    {"proto", OPTION_CHOICE, "uci|wb", "protocol; wb is xboard [uci, else wb]"},
    {"random-moves", OPTION_REAL, "PERCENT", "play a random move this often", 0, 100},
    {"name", OPTION_TEXT, "NAME", "the player's name in reports", .incidental = true},
    {"timeout", OPTION_REAL, "SECONDS", "longest wait for a move or reply", 0.001, 1e7,
     .incidental = true},
    {"start-timeout", OPTION_REAL, "SECONDS", "longest wait for an engine to start", 0.001, 1e7,
     .incidental = true},
    {"log-file", OPTION_TEXT, "FILE", "append the engine's dialogue to FILE", .unrecorded = true},
    {0},
};

const Option xboard_options[] = {
    {"st", OPTION_REAL, "SECONDS", "time for each move; the same as --movetime", 0.001, 1e6},
    {"tc", OPTION_TEXT, "MIN[:SS]", "think as with this clock for --mps moves [1]"},
    {"mps", OPTION_INTEGER, "N", "moves in that time [40]", 0, 1000},
    {"san", OPTION_FLAG, NULL, "accepted; SAN is always understood", .incidental = true},
    {0},
};

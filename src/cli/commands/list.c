#include "cli/command.h"

extern const Command rate_command, report_command, compare_command, analyze_command, build_command,
    check_command, merge_command, mine_command, match_command, play_command, move_command,
    uci_command, calibrate_command, suites_command, positions_command, score_command,
    review_command, generate_command;

const Command *const *command_list(void) {
    static const Command *const all[] = {&rate_command,
                                         &report_command,
                                         &compare_command,
                                         &analyze_command,
                                         &build_command,
                                         &check_command,
                                         &merge_command,
                                         &mine_command,
                                         &match_command,
                                         &review_command,
                                         &play_command,
                                         &move_command,
                                         &uci_command,
                                         &calibrate_command,
                                         &suites_command,
                                         &positions_command,
                                         &score_command,
                                         &generate_command,
                                         NULL};
    return all;
}

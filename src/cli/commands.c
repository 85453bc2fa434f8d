#include "cli/command.h"

#define W __attribute__((weak))
extern const Command rate_command W, report_command W, compare_command W, analyze_command W,
    build_command W, check_command W, merge_command W, mine_command W, match_command W,
    play_command W, move_command W, uci_command W, calibrate_command W, suites_command W;

const Command *const *command_list(void) {
    static const Command *present[16];
    const Command *all[] = {&rate_command,      &report_command, &compare_command, &analyze_command,
                            &build_command,     &check_command,  &merge_command,   &mine_command,
                            &match_command,     &play_command,   &move_command,    &uci_command,
                            &calibrate_command, &suites_command};
    size_t count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        if (all[i])
            present[count++] = all[i];
    return present;
}

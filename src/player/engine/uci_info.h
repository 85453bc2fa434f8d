// Reads the "info" lines of one UCI search, and picks the principal variations worth keeping.
#pragma once

#include "chess/answer.h"
#include "player/thought.h"

typedef struct UciInfo UciInfo;

// `position` must outlive it. With `multipv` 0 no lines are kept.
UciInfo *uci_info_new(const Position *position, int multipv);
void uci_info_free(UciInfo *info);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(UciInfo, uci_info_free)

// `text` is what follows "info", and is changed. Updates the answer's depth, nodes and exact score.
// The thought is for engine_pass_on, and is made only where no lines are kept.
Thought uci_info_read(UciInfo *info, char *text, Answer *answer);

// The lines of the deepest iteration that is whole, best first, with exact scores and no move
// twice: a new array of Line.
GArray *uci_info_lines(const UciInfo *info);

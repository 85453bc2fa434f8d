// What a reader must know before trusting a rating run's figures.
#pragma once

#include "report/summary.h"

// Sentences, as a new NULL-terminated array.
char **rating_notes(const Summary *summary);

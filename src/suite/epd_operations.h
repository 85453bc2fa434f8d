// Splits what follows the position on an EPD line into operations, as people really write them.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "chess/position.h"

// The operations that the reader interprets.
typedef enum {
    EPD_BM,
    EPD_AM,
    EPD_ID,
    EPD_C0,
    EPD_C7,
    EPD_C8,
    EPD_C9,
    EPD_HMVC,
    EPD_FMVN,
    EPD_AE,
    EPD_OPCODE_COUNT
} EpdOpcode;

typedef struct {
    char *operands[EPD_OPCODE_COUNT]; // within the line, without quotes; NULL when absent
    GString *others;                  // owned, or NULL: the other operations, each with its ';'
    const char *repeated;             // an opcode whose second use was ignored, or NULL
    bool unclosed_quote;
} EpdOperations;

// Cuts `text` up in place.
EpdOperations epd_operations_split(char *text);
// Applies hmvc and fmvn, where they are valid.
void epd_operations_set_clocks(const EpdOperations *operations, Position *position);

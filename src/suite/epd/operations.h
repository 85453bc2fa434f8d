// Splits what follows the position on an EPD line into operations, as people really write them.
#pragma once

#include "base/error.h"
#include "chess/game.h"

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
    EPD_DM,
    EPD_REPLIES,
    EPD_HISTORY,
    EPD_OPCODE_COUNT
} EpdOpcode;

typedef struct {
    char *operands[EPD_OPCODE_COUNT]; // within the line, without quotes; NULL when absent
    char *moves;     // within the line, or NULL: moves that come first, as in UCI's "moves …"
    GString *others; // the caller's, or NULL: gets the other operations, each with its ';'
    char *remark;    // within the line, or NULL: a comment or prose at its end
    const char *repeated; // an opcode whose second use was ignored, or NULL
    char stray[48];       // the start of the first text that is neither operation nor remark
    bool unclosed_quote;
    const char *id_start, *id_end; // where the id stood, with its quotes
} EpdOperations;

// Cuts `text`, which follows `position` on its line, up in place. In an opening, moves need not
// have the word "moves" before them.
EpdOperations epd_operations_split(char *text, const Position *position, bool is_opening,
                                   GString *others);
// A new point table takes c0 and c7 to c9, so prose there joins the other operations under a free
// number, and so does the remark.
void epd_operations_save_prose(EpdOperations *operations);
// Applies hmvc and fmvn. One that is no move counter is stray text.
void epd_operations_set_clocks(EpdOperations *operations, Position *position);

// Undoes the quotes that a spreadsheet puts around a line in one cell. Any other line stays.
void epd_unquote_cell(GString *line);
// Gives a usable line, which has an id, another one.
void epd_replace_id(GString *line, const char *id);

// An empty line, an empty row of a spreadsheet, a comment or a Markdown fence.
bool epd_is_comment(const char *line);
// Whether such a line is a comment proper.
bool epd_has_remark(const char *comment);
// Whether the line, if it stands above the first position, is a title and not a damaged one.
bool epd_is_title(const char *line);

// All of a line that has no use for a solution: a FEN or EPD position, and the moves played from
// it. Stray text is an error. For `repairs`, see fen_read.
Game *epd_parse_game(const char *line, bool is_opening, unsigned *repairs, GError **error);
// The position at which such a line ends.
bool epd_parse_position(const char *line, Position *position, unsigned *repairs, GError **error);

// A FEN and then moves, one a line. What is accepted must be legal and survive a round trip.
#include "../support/fuzz.h"
#include "chess/fen.h"
#include "chess/moves.h"
#include "chess/notation.h"

static void check_round_trip(const Position *position, Move move) {
    Move again;
    g_assert(move_is_legal(position, move));
    move_parse(position, move_san(position, move).text, &again);
    g_assert(again == move);
    move_parse(position, move_coordinates(move).text, &again);
    g_assert(again == move);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup((const char *)data, size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    Position position, again;
    if (!lines[0] || !fen_parse(lines[0], &position, NULL))
        return 0;
    g_assert(fen_parse(fen_format(&position).text, &again, NULL));
    g_assert(position_equal(&position, &again));
    Move move = moves_pick(&position, size);
    if (move)
        check_round_trip(&position, move);
    for (char **line = lines + 1; *line; line++) {
        if (!move_read(&position, *line, &move, NULL))
            continue;
        check_round_trip(&position, move);
        position = position_after(&position, move);
    }
    return 0;
}

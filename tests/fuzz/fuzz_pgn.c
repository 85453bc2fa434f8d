// A PGN file. Every game that is read must be written so that it reads back the same.
#include "../support/fuzz.h"
#include "chess/pgn/reader.h"
#include "chess/pgn/writer.h"

static void check_round_trip(const PgnGame *read) {
    g_autoptr(PlayedGame) played = played_new(read->game);
    played->result = read->result;
    PgnTags tags = {.white = pgn_tag(read->tags, "event", NULL)};
    g_autofree char *text = pgn_format(played, &tags, true);
    Position initial = position_initial();
    g_autoptr(Game) again = pgn_parse(text, "written.pgn", &initial, NULL, NULL);
    g_assert(again && game_plies(again) == game_plies(read->game));
    g_assert(position_equal(game_position(again), game_position(read->game)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    TextFile *file = fuzz_file(data, size, "fuzz.pgn");
    g_autoptr(PgnReader) reader = pgn_reader_new(file, PGN_FOR_MOVES);
    for (PgnStatus status = PGN_GAME; reader && status != PGN_END && status != PGN_FAILED;) {
        const PgnGame *game;
        g_autoptr(GError) error = NULL;
        status = pgn_reader_next(reader, &game, &error);
        if (status == PGN_GAME)
            check_round_trip(game);
    }
    return 0;
}

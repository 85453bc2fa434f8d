#include "author/mine/games.h"

#include "author/mine/criteria.h"
#include "base/seed.h"
#include "base/sha256.h"
#include "chess/fen.h"
#include "os/signals.h"

enum {
    OPENING_PLIES = 10,
    OPENING_LINES = 4,
    OPENING_MARGIN = 40, // centipawns that an opening move may give up
    OPENING_EFFORT = 4000,
    LEVEL = 130, // centipawns within which a game is still open
    MAX_WARNINGS = 10,
};

guint64 mine_game_seed(guint64 seed, guint number) {
    g_autofree char *text = g_strdup_printf("%" G_GUINT64_FORMAT " %u", seed, number);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    hash[16] = '\0';
    return g_ascii_strtoull(hash, NULL, 16);
}

// Random choices among sound moves: openings that vary, yet look like chess.
static Game *play_opening(MineWorker *worker, GRand *random, GError **error) {
    Position start = position_initial();
    g_autoptr(Game) game = game_new(&start);
    while (game_plies(game) < OPENING_PLIES && !game_ending(game)) {
        g_autoptr(Answer) answer =
            mine_analyse(worker, game_position(game), OPENING_LINES, OPENING_EFFORT, error);
        if (!answer)
            return NULL;
        guint sound = 0;
        while (sound < trusted_line_count(answer) &&
               answer_line(answer, sound)->score >= answer_line(answer, 0)->score - OPENING_MARGIN)
            sound++;
        if (sound == 0)
            break;
        game_push(game, answer_line(answer, (guint)g_rand_int_range(random, 0, (int)sound))->pv[0]);
    }
    return g_steal_pointer(&game);
}

// Two scouts, drawn by lot, play on from `start` until one is clearly winning.
static PlayedGame *play_on(MineWorker *worker, const Game *start, const GameLength *length,
                           GRand *random, GError **error) {
    Rules rules = {.max_moves = (int)(length->plies - game_plies(start) + 1) / 2,
                   .win = {.score = 200, .moves = 1},
                   .draw = {.score = 5, .moves = 4, .from = length->draw_from}};
    const MineEngines *engines = worker->engines;
    int count = (int)engines->scout_count;
    int white = g_rand_int_range(random, 0, count);
    int black = (white + g_rand_int_range(random, 1, count)) % count;
    Opponent opponents[2] = {engines->scouts[white], engines->scouts[black]};
    return referee_play(worker->worker, opponents, start, &rules, g_rand_int(random), error);
}

// How many plies of the game come before the mistake that decided it.
static guint level_plies(const PlayedGame *played) {
    guint plies = game_plies(played->game);
    while (plies > played->opening_plies && ABS(played_note(played, plies - 1)->score) > LEVEL)
        plies--;
    return MAX(plies, played->opening_plies + 1) - 1;
}

// Shallow players blunder early, and several themes belong to the late middlegame. So a mistake is
// taken back, and another pair plays on.
Game *mine_game_play(MineWorker *worker, guint64 game_seed, const GameLength *length,
                     GError **error) {
    g_autoptr(GRand) random = seed_generator(game_seed);
    g_autoptr(Game) game = play_opening(worker, random, error);
    if (!game)
        return NULL;
    for (int tries = 0; tries < length->tries && game_plies(game) < length->plies; tries++) {
        g_autoptr(PlayedGame) played = play_on(worker, game, length, random, error);
        if (!played)
            return NULL;
        if (played->failure != OUTCOME_MOVE)
            worker->faults++;
        bool is_drawn = played->result == RESULT_DRAW;
        guint plies = is_drawn ? game_plies(played->game) : level_plies(played);
        while (game_plies(game) < plies)
            game_push(game, game_move_at(played->game, game_plies(game)));
        if (is_drawn)
            break;
    }
    return g_steal_pointer(&game);
}

static void note_bad_game(GameFiles *files, const GError *fault) {
    if (++files->bad_games <= MAX_WARNINGS)
        g_warning("%s; the game is left out", fault->message);
    else if (files->bad_games == MAX_WARNINGS + 1)
        g_warning("further unreadable games are left out without a warning");
}

GPtrArray *game_files_read(GameFiles *files, guint count, GError **error) {
    g_autoptr(GPtrArray) games = g_ptr_array_new_with_free_func((GDestroyNotify)game_free);
    while (games->len < count && (files->reader || *files->paths)) {
        if (!files->reader)
            files->reader = pgn_reader_new(text_file_open(*files->paths++, error), PGN_FOR_MOVES);
        if (!files->reader || !cancel_check(cancel_on_signal(), error))
            return NULL;
        const PgnGame *game = NULL;
        g_autoptr(GError) fault = NULL;
        switch (pgn_reader_next(files->reader, &game, &fault)) {
        case PGN_GAME:
            g_ptr_array_add(games, game_copy(game->game));
            break;
        case PGN_BAD_GAME:
            note_bad_game(files, fault);
            break;
        case PGN_END:
            g_clear_pointer(&files->reader, pgn_reader_free);
            break;
        case PGN_FAILED:
            g_propagate_error(error, g_steal_pointer(&fault));
            return NULL;
        }
    }
    return g_steal_pointer(&games);
}

char *games_digest(const GPtrArray *games) {
    g_autoptr(Sha256) checksum = sha256_new();
    for (guint i = 0; i < games->len; i++) {
        const Game *game = g_ptr_array_index(games, i);
        g_autofree char *moves = game_movetext(game);
        g_autofree char *line =
            g_strdup_printf("%s %s\n", fen_format(game_position_at(game, 0)).text, moves);
        sha256_add_text(checksum, line);
    }
    return sha256_finish(checksum);
}

#include "chess/played.h"

#include "base/text.h"

static const struct {
    const char *name, *termination;
    const char *drawn; // completes "Draw by"
    const char *lost;  // follows the loser's colour
} endings[ENDING_COUNT] = {
    [ENDING_UNKNOWN] = {"unknown", "unterminated", "agreement", "loses"},
    [ENDING_CHECKMATE] = {"checkmate", "normal", NULL, "is checkmated"},
    [ENDING_STALEMATE] = {"stalemate", "normal", "stalemate"},
    [ENDING_DEAD_MATERIAL] = {"dead_material", "normal", "insufficient material"},
    [ENDING_FIFTY_MOVES] = {"fifty_moves", "normal", "the fifty-move rule"},
    [ENDING_REPETITION] = {"repetition", "normal", "threefold repetition"},
    [ENDING_TIME] = {"time", "time forfeit", "time against insufficient material", "loses on time"},
    [ENDING_RESIGNATION] = {"resignation", "normal", NULL, "resigns"},
    [ENDING_FORFEIT] = {"forfeit", "rules infraction", NULL, "gave no legal move"},
    [ENDING_CRASH] = {"crash", "abandoned", NULL, "crashed"},
    [ENDING_TIMEOUT] = {"timeout", "abandoned", NULL, "did not reply"},
    [ENDING_MOVE_CAP] = {"move_cap", "adjudication", "the move cap"},
    [ENDING_ADJUDICATION] = {"adjudication", "adjudication", "adjudication",
                             "loses by adjudication"},
};

static void transcript_clear(void *transcript) {
    g_ptr_array_unref(((MoveTranscript *)transcript)->messages);
}

PlayedGame *played_new(const Game *opening) {
    PlayedGame *played = g_new0(PlayedGame, 1);
    played->game = game_copy(opening);
    played->opening_plies = game_plies(opening);
    played->notes = g_array_new(FALSE, TRUE, sizeof(MoveNote));
    g_array_set_size(played->notes, played->opening_plies);
    played->transcripts = g_array_new(FALSE, FALSE, sizeof(MoveTranscript));
    g_array_set_clear_func(played->transcripts, transcript_clear);
    return played;
}

void played_free(PlayedGame *played) {
    if (!played)
        return;
    game_free(played->game);
    g_array_unref(played->notes);
    g_free(played->detail);
    g_array_unref(played->transcripts);
    g_free(played);
}

void played_push(PlayedGame *played, Move move, MoveNote note) {
    game_push(played->game, move);
    g_array_append_val(played->notes, note);
}

bool played_end_by_rule(PlayedGame *played) {
    Ending ending = game_ending(played->game);
    if (!ending)
        return false;
    Color mover = color_other(game_position(played->game)->turn);
    played->ending = ending;
    played->result = ending == ENDING_CHECKMATE ? result_win_for(mover) : RESULT_DRAW;
    return true;
}

static char *with_detail(const char *what, const char *detail) {
    g_autofree char *shown = text_excerpt(detail ? detail : "", 120);
    return g_strconcat(what, *shown ? ": " : "", shown, NULL);
}

bool played_is_consistent(const PlayedGame *played) {
    PlayedGame by_rule = *played;
    if (played_end_by_rule(&by_rule))
        return by_rule.result == played->result && by_rule.ending == played->ending;
    const Position *position = game_position(played->game);
    Color waiting = color_other(position->turn);
    switch (played->ending) {
    case ENDING_UNKNOWN:
    case ENDING_ADJUDICATION:
        return true;
    case ENDING_MOVE_CAP:
        return played->result == RESULT_DRAW;
    case ENDING_TIME:
        return played->result ==
               (game_can_mate(position, waiting) ? result_win_for(waiting) : RESULT_DRAW);
    case ENDING_RESIGNATION:
    case ENDING_FORFEIT:
    case ENDING_CRASH:
    case ENDING_TIMEOUT:
        return played->result == result_win_for(waiting);
    default:
        return false;
    }
}

Ending ending_of_failure(const Answer *answer) {
    if (answer->resigned)
        return ENDING_RESIGNATION;
    if (answer->outcome == OUTCOME_CRASH)
        return ENDING_CRASH;
    return answer->outcome == OUTCOME_TIMEOUT ? ENDING_TIMEOUT : ENDING_FORFEIT;
}

char *played_describe_failure(const Answer *answer) {
    return with_detail(endings[ending_of_failure(answer)].lost, answer->detail);
}

char *played_describe(const PlayedGame *played) {
    if (played->result == RESULT_NONE)
        return g_strdup("The game is unfinished");
    bool drawn = played->result == RESULT_DRAW;
    const char *loser = color_name(played->result == RESULT_WHITE_WINS ? BLACK : WHITE);
    const char *how = drawn ? endings[played->ending].drawn : endings[played->ending].lost;
    g_autofree char *rest = with_detail(how ? how : ending_name(played->ending), played->detail);
    return g_strconcat(drawn ? "Draw by" : loser, " ", rest, NULL);
}

const char *result_text(GameResult result) {
    static const char *const texts[] = {"*", "1-0", "0-1", "1/2-1/2"};
    return texts[result];
}

bool result_parse(const char *text, GameResult *result) {
    static const char *const spellings[][8] = {
        [RESULT_NONE] = {"*"},
        [RESULT_WHITE_WINS] = {"1-0", "1–0", "1:0", "1 - 0"},
        [RESULT_BLACK_WINS] = {"0-1", "0–1", "0:1", "0 - 1"},
        [RESULT_DRAW] = {"1/2-1/2", "1/2–1/2", "½-½", "½–½", "0.5-0.5", "1/2", "1/2 - 1/2"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (g_strv_contains(spellings[i], text)) {
            *result = (GameResult)i;
            return true;
        }
    }
    return false;
}

const char *ending_name(Ending ending) {
    return endings[ending].name;
}

Ending ending_from_name(const char *name) {
    for (Ending ending = 0; ending < ENDING_COUNT; ending++)
        if (g_str_equal(name, endings[ending].name))
            return ending;
    return ENDING_UNKNOWN;
}

const char *ending_termination(Ending ending) {
    return endings[ending].termination;
}

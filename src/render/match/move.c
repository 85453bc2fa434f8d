#include "render/match/move.h"

#include "chess/fen.h"
#include "chess/notation.h"

json_t *move_to_json(const Game *game, const Answer *answer) {
    g_autoptr(PlayedGame) after = played_new(game);
    Move move = answer->move;
    if (move)
        played_push(after, move, (MoveNote){0});
    bool is_over = move && played_end_by_rule(after);
    bool is_mate = answer->has_score && score_is_mate(answer->score);
    json_t *json = json_object();
    field_set_text(json, "uci", move ? move_coordinates(move).text : NULL);
    field_set_text(json, "san", move ? move_san(game_position(game), move).text : NULL);
    field_set_text(json, "fen", fen_format(game_position(after->game)).text);
    field_set_text(json, "outcome", outcome_name(answer->outcome));
    field_set_flag(json, "resigned", answer->resigned);
    field_set_text(json, "result", result_text(after->result));
    field_set_text(json, "ending", is_over ? ending_name(after->ending) : NULL);
    field_set(json, "cp",
              answer->has_score && !is_mate ? json_integer(answer->score) : json_null());
    field_set(json, "mate", is_mate ? json_integer(score_mate_moves(answer->score)) : json_null());
    field_set_int(json, "time_ms", answer->time_us / 1000);
    return json;
}

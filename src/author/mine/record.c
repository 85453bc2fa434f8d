#include "author/mine/record.h"

#include "chess/fen.h"
#include "chess/notation.h"

static json_t *encode(const void *record) {
    const ScreenedGame *game = record;
    json_t *list = json_array();
    for (guint i = 0; i < game->count; i++)
        json_array_append_new(list,
                              json_pack("{ss,ss,si}", "fen",
                                        fen_format_short(&game->candidates[i].position).text,
                                        "move", move_coordinates(game->candidates[i].move).text,
                                        "themes", (int)game->candidates[i].themes));
    return json_pack("{so,si}", "candidates", list, "faults", game->faults);
}

static void *decode(const json_t *json, G_GNUC_UNUSED const void *context, GError **error) {
    const json_t *list = json_object_get(json, "candidates");
    if (json_array_size(list) > SCREEN_MAX_PER_GAME)
        return refuse_null(error, ERROR_INPUT, "a game has too many candidates");
    ScreenedGame game = {.faults = (guint)field_int(json, "faults", 0),
                         .count = (guint)json_array_size(list)};
    for (guint i = 0; i < game.count; i++) {
        const json_t *stored = json_array_get(list, i);
        Position *position = &game.candidates[i].position;
        if (!fen_parse(field_text(stored, "fen", ""), position, error) ||
            !move_read(position, field_text(stored, "move", ""), &game.candidates[i].move, error))
            return NULL;
        game.candidates[i].themes = (ThemeSet)field_int(stored, "themes", 0);
    }
    return g_memdup2(&game, sizeof game);
}

const RecordFormat screened_game_format = {encode, decode, g_free};

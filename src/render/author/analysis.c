#include "render/author/analysis.h"

#include "chess/fen.h"
#include "chess/game.h"
#include "chess/notation.h"
#include "job/answer_json.h"
#include "render/common/position_json.h"

enum { POSITIONS_SHOWN = 5 };

static void print_lines(FILE *stream, const Analysis *analysis) {
    fprintf(stream, "%s: %s\n", analysis->id, fen_format(&analysis->position).text);
    for (guint i = 0; i < answer_line_count(analysis->answer); i++) {
        const Line *line = answer_line(analysis->answer, i);
        g_autoptr(Game) game = game_new(&analysis->position);
        for (int ply = 0; ply < MIN(line->length, 8); ply++)
            game_push(game, line->pv[ply]);
        g_autofree char *moves = game_movetext(game);
        g_autofree char *score = score_is_mate(line->score)
                                     ? g_strdup_printf("#%d", score_mate_moves(line->score))
                                     : g_strdup_printf("%+d", line->score);
        fprintf(stream, "  %6s  depth %-3d %s\n", score, line->depth, moves);
    }
    fputc('\n', stream);
}

void analysis_print_text(FILE *stream, const AnalysisSummary *summary) {
    guint count = summary->positions->len;
    for (guint i = 0; i < count; i++) {
        const Analysis *analysis = summary->positions->pdata[i];
        Outcome outcome = analysis->answer->outcome;
        if (answer_line_count(analysis->answer) == 0)
            fprintf(stream, "%s: no analysis (%s)\n", analysis->id,
                    outcome == OUTCOME_MOVE ? "the engine gave no scored line"
                                            : outcome_name(outcome));
        else if (count <= POSITIONS_SHOWN)
            print_lines(stream, analysis);
    }
    fprintf(stream, "%s analysed %u of %u positions", summary->engine, count - summary->faults,
            summary->expected);
    if (count > summary->faults)
        fprintf(stream, ", to depths from %d to %d", summary->shallowest, summary->deepest);
    fputs(".\n", stream);
}

static json_t *position_json(const Analysis *analysis) {
    json_t *json = answer_to_json(analysis->answer);
    field_set_text(json, "id", analysis->id);
    field_set_text(json, "fen", fen_format(&analysis->position).text);
    if (!analysis->answer->lines)
        field_set(json, "lines", json_array());
    for (guint i = 0; i < answer_line_count(analysis->answer); i++)
        move_add_json(json_array_get(json_object_get(json, "lines"), i), &analysis->position,
                      answer_line(analysis->answer, i)->pv[0]);
    return json;
}

json_t *analysis_to_json(const AnalysisSummary *summary) {
    json_t *list = json_array();
    for (guint i = 0; i < summary->positions->len; i++)
        json_array_append_new(list, position_json(summary->positions->pdata[i]));
    return json_pack("{s{so},si,sb,so,so}", "player", "name", value_text(summary->engine),
                     "positions", summary->positions->len, "complete",
                     summary->positions->len >= summary->expected, "analysis", list, "run_file",
                     value_text(summary->path));
}

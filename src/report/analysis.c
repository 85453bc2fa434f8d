#include "report/analysis.h"

#include "base/text.h"
#include "chess/fen.h"
#include "chess/game.h"
#include "chess/notation.h"
#include "store/answer_json.h"
#include "store/run_file.h"

enum { POSITIONS_SHOWN = 5 };

static void position_clear(gpointer data) {
    AnalyzedPosition *position = data;
    g_free(position->id);
    answer_free(position->answer);
}

static bool add_position(json_t *record, void *data, GError **error) {
    AnalysisReport *report = data;
    AnalyzedPosition read = {.number = (guint)field_int(record, "number", 0)};
    if (!fen_parse(field_text(record, "fen", ""), &read.position, error))
        return false;
    read.answer = answer_from_json(json_object_get(record, "answer"), &read.position, error);
    if (!read.answer)
        return false;
    read.id = text_line(field_text(record, "id", ""));
    g_array_append_val(report->positions, read);
    return true;
}

AnalysisReport *analysis_report_load(const char *path, GError **error) {
    g_autoptr(RunReader) reader = run_reader_open(path, error);
    if (!reader)
        return NULL;
    const json_t *header = run_reader_header(reader);
    const json_t *player = json_array_get(json_object_get(header, "players"), 0);
    g_autoptr(AnalysisReport) report = g_new(AnalysisReport, 1);
    *report =
        (AnalysisReport){text_line(field_text(player, "name", "")), run_header_own_tasks(header),
                         g_array_new(FALSE, FALSE, sizeof(AnalyzedPosition))};
    g_array_set_clear_func(report->positions, position_clear);
    return run_reader_each_in_order(reader, add_position, report, error) ? g_steal_pointer(&report)
                                                                         : NULL;
}

void analysis_report_free(AnalysisReport *report) {
    if (!report)
        return;
    g_free(report->engine);
    g_array_unref(report->positions);
    g_free(report);
}

guint analyzed_position_lines(const AnalyzedPosition *position) {
    return position->answer->lines ? position->answer->lines->len : 0;
}

static void print_lines(FILE *stream, const AnalyzedPosition *analyzed) {
    fprintf(stream, "%s: %s\n", analyzed->id, fen_format(&analyzed->position).text);
    for (guint i = 0; i < analyzed_position_lines(analyzed); i++) {
        const Line *line = &g_array_index(analyzed->answer->lines, Line, i);
        g_autoptr(Game) game = game_new(&analyzed->position);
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

void analysis_report_print(FILE *stream, const AnalysisReport *report) {
    guint count = report->positions->len, faults = 0;
    int shallowest = G_MAXINT, deepest = 0;
    for (guint i = 0; i < count; i++) {
        const AnalyzedPosition *analyzed = &g_array_index(report->positions, AnalyzedPosition, i);
        if (analyzed_position_lines(analyzed) == 0) {
            Outcome outcome = analyzed->answer->outcome;
            fprintf(stream, "%s: no analysis (%s)\n", analyzed->id,
                    outcome == OUTCOME_MOVE ? "the engine gave no scored line"
                                            : outcome_name(outcome));
            faults++;
            continue;
        }
        int depth = g_array_index(analyzed->answer->lines, Line, 0).depth;
        shallowest = MIN(shallowest, depth);
        deepest = MAX(deepest, depth);
        if (count <= POSITIONS_SHOWN)
            print_lines(stream, analyzed);
    }
    fprintf(stream, "%s analysed %u of %u positions", report->engine, count - faults,
            report->expected);
    if (count > faults)
        fprintf(stream, ", to depths from %d to %d", shallowest, deepest);
    fputs(".\n", stream);
}

static json_t *position_json(const AnalyzedPosition *analyzed) {
    json_t *json = answer_to_json(analyzed->answer);
    field_set_text(json, "id", analyzed->id);
    field_set_text(json, "fen", fen_format(&analyzed->position).text);
    if (!analyzed->answer->lines)
        field_set(json, "lines", json_array());
    for (guint i = 0; i < analyzed_position_lines(analyzed); i++) {
        Move move = g_array_index(analyzed->answer->lines, Line, i).pv[0];
        json_t *line = json_array_get(json_object_get(json, "lines"), i);
        field_set_text(line, "move", move_coordinates(move).text);
        field_set_text(line, "san", move_san(&analyzed->position, move).text);
    }
    return json;
}

json_t *analysis_report_to_json(const AnalysisReport *report) {
    json_t *analysis = json_array();
    for (guint i = 0; i < report->positions->len; i++)
        json_array_append_new(
            analysis, position_json(&g_array_index(report->positions, AnalyzedPosition, i)));
    return json_pack("{s{so},si,sb,so}", "player", "name", value_text(report->engine), "positions",
                     report->positions->len, "complete", report->positions->len >= report->expected,
                     "analysis", analysis);
}

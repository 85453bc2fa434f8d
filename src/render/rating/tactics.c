#include "render/rating/tactics.h"

#include "base/text.h"
#include "render/common/grid.h"

enum { IDS_LISTED = 100, LINE_WIDTH = 100, BAR_WIDTH = 40 };

static void print_ids(FILE *stream, const char *heading, char *const *ids) {
    guint count = g_strv_length((char **)ids);
    if (count == 0)
        return;
    int column = fprintf(stream, "%s:", heading);
    for (guint i = 0; i < MIN(count, IDS_LISTED); i++) {
        g_autofree char *id = text_excerpt(ids[i], 80);
        if (i > 0 && column + (int)strlen(id) + 2 > LINE_WIDTH)
            column = fprintf(stream, "\n ") - 1;
        column += fprintf(stream, " %s%s", id, i + 1 < count ? "," : "");
    }
    if (count > IDS_LISTED)
        fprintf(stream, "\n  and %u more, which --json and --csv have", count - IDS_LISTED);
    fputc('\n', stream);
}

static void print_curve(FILE *stream, const GArray *curve, guint positions) {
    g_autoptr(Grid) grid = grid_new((const char *[]){" Within", " Solved", "", NULL});
    for (guint i = 0; i < curve->len; i++) {
        const SolvedWithin *point = &g_array_index(curve, SolvedWithin, i);
        g_autofree char *bar = g_strnfill((gsize)BAR_WIDTH * point->solved / positions, '#');
        grid_cell(grid, point->ms < 1000 ? "%.0f ms" : "%.0f s",
                  point->ms < 1000 ? point->ms : point->ms / 1000);
        grid_cell(grid, "%u", point->solved);
        grid_cell(grid, "%s", bar);
    }
    grid_print(stream, grid, false);
}

static void print_to_solution(FILE *stream, const Tactics *tactics) {
    g_autoptr(Grid) grid =
        grid_new((const char *[]){"To solution", " Time(ms)", " Depth", " Nodes", NULL});
    for (int is_mean = 0; is_mean <= 1; is_mean++) {
        grid_cell(grid, is_mean ? "mean" : "median");
        grid_cell(grid, "%.1f", is_mean ? tactics->ms.mean : tactics->ms.median);
        grid_cell(grid, "%.1f", is_mean ? tactics->depth.mean : tactics->depth.median);
        grid_cell(grid, "%.0f", is_mean ? tactics->nodes.mean : tactics->nodes.median);
    }
    grid_print(stream, grid, false);
}

void tactics_print_text(FILE *stream, const Summary *summary) {
    const Tactics *tactics = &summary->tactics;
    const Mates *mates = &tactics->mates;
    if (tactics->curve->len > 0) {
        print_curve(stream, tactics->curve, summary->score.answers);
        fputc('\n', stream);
        print_to_solution(stream, tactics);
        fputc('\n', stream);
    }
    if (tactics->failed)
        print_ids(stream, "Failed", tactics->failed);
    print_ids(stream, "False claims of mate", mates->false_claims);
    if (tactics->failed)
        fprintf(stream, "Solved: %u of %u\n", summary->score.best, summary->score.answers);
    if (mates->positions > 0)
        fprintf(stream, "Mates: %u of %u found, %u best; false claims: %u\n", mates->found,
                mates->positions, mates->best, g_strv_length(mates->false_claims));
}

static json_t *typical_json(const Tactics *tactics, const Typical *typical) {
    return tactics->curve->len > 0
               ? json_pack("{sf,sf}", "median", typical->median, "mean", typical->mean)
               : json_null();
}

static json_t *solved_json(const Tactics *tactics, guint solved) {
    json_t *json = json_object(), *curve = json_array();
    for (guint i = 0; i < tactics->curve->len; i++) {
        const SolvedWithin *point = &g_array_index(tactics->curve, SolvedWithin, i);
        json_array_append_new(curve,
                              json_pack("{sf,si}", "time_ms", point->ms, "solved", point->solved));
    }
    field_set_int(json, "solved", solved);
    field_set(json, "failed", value_texts((const char *const *)tactics->failed));
    field_set(json, "time_ms", typical_json(tactics, &tactics->ms));
    field_set(json, "depth", typical_json(tactics, &tactics->depth));
    field_set(json, "nodes", typical_json(tactics, &tactics->nodes));
    field_set(json, "curve", curve);
    return json;
}

static json_t *mates_json(const Mates *mates) {
    return json_pack("{si,si,si,si,so}", "positions", mates->positions, "found", mates->found,
                     "best", mates->best, "false_claims", g_strv_length(mates->false_claims),
                     "false_claim_ids", value_texts((const char *const *)mates->false_claims));
}

void tactics_add_json(json_t *json, const Summary *summary) {
    const Tactics *tactics = &summary->tactics;
    field_set(json, "tactics",
              tactics->failed ? solved_json(tactics, summary->score.best) : json_null());
    field_set(json, "mates", tactics->mates.positions ? mates_json(&tactics->mates) : json_null());
}

#include "rating/concepts/defects.h"

#include "chess/exchange.h"
#include "chess/fen.h"
#include "chess/moves.h"
#include "chess/notation.h"
#include "rating/concepts/probes.h"
#include "suite/mate_claim.h"

#include <math.h>

// Rounding alone can part twins by less.
enum { LEAST_ASYMMETRY_CP = 4 };
// One probe that a search misjudges must not be most of a sum.
enum { MOST_ASYMMETRY_CP = 100 };
enum { FIRST_RELEASE_TO_KEEP_ILLEGAL_PVS = 3 };
// Longer mates are not searched for, and some engines count one move too few.
enum { CHECKED_MATE_MOVES = MATE_SEARCH_MOVES - 1, CHECKED_MATES = 100 };

// Move order and hash collisions give a healthy engine a few cases.
static const struct {
    const char *id, *text, *among;
    guint least;
    double least_share;
} kinds[DEFECT_COUNT] = {
    {"colour-symmetry", "Its evaluation changes when the colours are flipped", "probes", 5, 0},
    {"false-mate", "It claims a mate that its move does not give", "claims", 5, 0.05},
    {"illegal-pv", "Its pv holds an illegal move", "searches", 3, 0.02},
};

static void case_clear(gpointer data) {
    DefectCase *found = data;
    suite_item_clear(&found->item);
    g_free(found->remark);
}

static int men_of(const SuiteItem *item) {
    return bitboard_count(position_occupied(&item->position));
}

// Takes over `remark`.
static void add_case(Defect *defect, const SuiteItem *item, char *remark) {
    if (defect->count++ == 0) {
        defect->cases = g_array_new(FALSE, FALSE, sizeof(DefectCase));
        g_array_set_clear_func(defect->cases, case_clear);
    }
    guint place = defect->cases->len;
    while (place > 0 && men_of(&defect_case(defect, place - 1)->item) > men_of(item))
        place--;
    g_array_insert_vals(defect->cases, place, &(DefectCase){suite_item_copy(item), remark}, 1);
    g_array_set_size(defect->cases, MIN(defect->cases->len, DEFECT_MAX_CASES));
}

static Move richest_capture(const Position *position) {
    MoveList legal;
    moves_generate(position, &legal);
    Move best = legal.moves[0];
    for (int i = 1; i < legal.count; i++)
        if (piece_value(position_captured(position, legal.moves[i])) >
            piece_value(position_captured(position, best)))
            best = legal.moves[i];
    return best;
}

static void test_twins(Defect *defect, const GArray *scores) {
    for (guint i = 0; scores && i < probes_built_in()->len; i++) {
        const Probe *probe = probe_at(i);
        double own = probe_score(probe, 0, scores), twin = probe_score(probe, probe->count, scores);
        defect->tested += !isnan(own - twin);
        if (!(fabs(own - twin) >= LEAST_ASYMMETRY_CP))
            continue;
        defect->size += fmin(fabs(own - twin), MOST_ASYMMETRY_CP);
        g_autofree char *id = g_strdup_printf("probe.%u", i + 1);
        SuiteItem item = {id, .position = *probe->boards,
                          .table = {&(Entry){richest_capture(probe->boards), 1}, 1},
                          .max_points = 1};
        add_case(defect, &item,
                 g_strdup_printf("at depth 1 it scores %+.0f, and %+.0f in %s", own, twin,
                                 fen_format_short(&probe->boards[probe->count]).text));
    }
}

static void test_answer(Defects *defects, const Result *result) {
    const Answer *answer = result->answer;
    Defect *mates = &defects->of[DEFECT_FALSE_MATE], *lines = &defects->of[DEFECT_ILLEGAL_PV];
    int moves =
        answer->has_score && score_is_mate(answer->score) ? score_mate_moves(answer->score) : 0;
    if (answer->move && moves > 0 && moves <= CHECKED_MATE_MOVES && mates->tested < CHECKED_MATES) {
        mates->tested++;
        if (!mate_claim_is_kept(&result->item.position, answer->move, moves) &&
            !mate_claim_is_kept(&result->item.position, answer->move, MATE_SEARCH_MOVES))
            add_case(mates, &result->item,
                     g_strdup_printf("it claims mate in %d with %s", moves,
                                     move_coordinates(answer->move).text));
    }
    lines->tested += result->pv || result->illegal_in_pv;
    if (result->illegal_in_pv)
        add_case(lines, &result->item,
                 g_strdup_printf("%s is illegal in its pv", result->illegal_in_pv));
}

Defects defects_of(const RatingRun *run) {
    Defects defects = {0};
    test_twins(&defects.of[DEFECT_COLOUR], run->probes);
    for (guint i = 0; i < run->results->len; i++)
        if (result_at(run->results, i)->epoch == 0)
            test_answer(&defects, result_at(run->results, i));
    for (DefectKind kind = 0; kind < DEFECT_COUNT; kind++) {
        Defect *defect = &defects.of[kind];
        if (defect->count < fmax(kinds[kind].least, kinds[kind].least_share * defect->tested))
            g_clear_pointer(&defect->cases, g_array_unref);
    }
    defects.of[DEFECT_COLOUR].is_unknown = !defects.of[DEFECT_COLOUR].tested;
    defects.of[DEFECT_ILLEGAL_PV].is_unknown = run->release < FIRST_RELEASE_TO_KEEP_ILLEGAL_PVS;
    return defects;
}

void defects_mark_new(const Defects *first, Defects *second) {
    for (DefectKind kind = 0; kind < DEFECT_COUNT; kind++) {
        const Defect *was = &first->of[kind];
        Defect *is = &second->of[kind];
        is->is_new = !was->is_unknown &&
                     (is->count >= 3 * was->count || (was->cases && is->size > 3 * was->size));
    }
}

void defects_clear(Defects *defects) {
    for (DefectKind kind = 0; kind < DEFECT_COUNT; kind++)
        g_clear_pointer(&defects->of[kind].cases, g_array_unref);
}

const char *defect_id(DefectKind kind) {
    return kinds[kind].id;
}

DefectKind defect_from_id(const char *id) {
    DefectKind kind = 0;
    while (kind < DEFECT_COUNT && !g_str_equal(kinds[kind].id, id))
        kind++;
    return kind;
}

char *defect_text(DefectKind kind, const Defect *defect) {
    const DefectCase *smallest = defect_case(defect, 0);
    return g_strdup_printf("%s, in %u of %u %s. In %s, %s.", kinds[kind].text, defect->count,
                           defect->tested, kinds[kind].among,
                           fen_format_short(&smallest->item.position).text, smallest->remark);
}

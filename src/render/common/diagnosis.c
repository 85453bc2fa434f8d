#include "render/common/diagnosis.h"

#include "base/text.h"
#include "chess/fen.h"
#include "chess/notation.h"
#include "render/common/grid.h"
#include "render/common/interval.h"
#include "render/common/position_json.h"
#include "suite/epd/writer.h"

enum { EXAMPLES_SHOWN = 3, EXAMPLES_WRITTEN = 10 };

static char *finding_text(const Diagnosis *diagnosis, const ConceptDifference *found) {
    const Weight *weight = &found->weight;
    const char *name = concept_name(found->concept),
               *verdict = concept_verdict_name(found->verdict);
    if (diagnosis->is_of_one_player)
        return g_strdup_printf(
            "The engine hardly values %s: it gives %ld cp for %s, where about %ld is usual.", name,
            lround(weight->cp.value), weight->unit, lround(weight->usual));
    if (weight->verdict)
        return g_strdup_printf(
            "The second player values %s %s: it gives %ld cp for %s, and the first %ld.", name,
            verdict, lround(weight->cp.value), weight->unit, lround(weight->first_cp));
    return g_strdup_printf(
        "The second player values %s %s: its move has less in %u positions, and more in %u.", name,
        verdict, found->chose_less, found->chose_more);
}

static char *defect_finding(const Diagnosed *found, DefectKind kind) {
    const Defect *defect = &found->defects->of[kind];
    g_autofree char *text = defect_text(kind, defect);
    return g_strdup_printf("The %s has %s defect, %s. %s",
                           found->diagnosis->is_of_one_player ? "engine" : "second player",
                           defect->is_new ? "a new" : "a", defect_id(kind), text);
}

static void add_untested(GStrvBuilder *lines, const Diagnosis *diagnosis) {
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; diagnosis->untested && i < CONCEPT_COUNT; i++)
        if (preference_is_untested(&diagnosis->concepts[i].preference))
            g_string_append_printf(ids, "%s%s", ids->len ? ", " : "",
                                   concept_id(diagnosis->concepts[i].concept));
    if (diagnosis->untested == CONCEPT_COUNT)
        text_list_add(lines, "This run is too small to judge any concept.");
    else if (ids->len)
        text_list_add(lines, "Too few positions to judge: %s.", ids->str);
}

void diagnosed_add_lines(GStrvBuilder *lines, const Diagnosed *found) {
    const Diagnosis *diagnosis = found->diagnosis;
    guint count = diagnosis->findings;
    for (DefectKind kind = 0; kind < DEFECT_COUNT; kind++) {
        g_autofree char *text = found->defects->of[kind].cases ? defect_finding(found, kind) : NULL;
        if (text)
            text_list_add(lines, "Finding: %s", text);
        count += text != NULL;
    }
    for (guint i = 0; i < diagnosis->findings; i++) {
        g_autofree char *text = finding_text(diagnosis, &diagnosis->concepts[i]);
        text_list_add(lines, "Finding: %s", text);
    }
    if (!count && (!diagnosis->is_of_one_player || diagnosis->weights.are_known))
        text_list_add(lines, "Findings: none.");
    add_untested(lines, diagnosis);
}

void diagnosis_print_weights(FILE *stream, const Diagnosis *diagnosis) {
    if (!diagnosis->weights.are_known)
        return;
    g_autoptr(Grid) grid = grid_new(
        diagnosis->is_of_one_player ? (const char *[]){"Weights in centipawns", " Engine",
                                                       " 95% interval", " Analyst", "For", NULL}
                                    : (const char *[]){"Weights in centipawns", " First", " Second",
                                                       " 95% interval", " Analyst", "For", NULL});
    for (int i = 0; i < CONCEPT_COUNT; i++) {
        const Weight *weight = &diagnosis->weights.of[i];
        if (!weight->unit)
            continue;
        grid_cell(grid, "%s", concept_id(i));
        if (!diagnosis->is_of_one_player)
            grid_cell(grid, isnan(weight->first_cp) ? "-" : "%ld", lround(weight->first_cp));
        grid_elo(grid, "", weight->cp);
        grid_cell(grid, "%ld", lround(weight->analyst));
        grid_cell(grid, "%s", weight->unit);
    }
    grid_print_apart(stream, grid, false);
}

void diagnosis_print_choices(FILE *stream, const Diagnosis *diagnosis) {
    g_autoptr(Grid) grid =
        grid_new((const char *[]){"Concept", " Chose less", " Chose more", " Effect(%)",
                                  " Interval", " Points", "Verdict", NULL});
    for (const ConceptDifference *found = diagnosis->concepts;
         found < diagnosis->concepts + CONCEPT_COUNT; found++) {
        const Preference *preference = &found->preference;
        grid_cell(grid, "%s", concept_id(found->concept));
        grid_cell(grid, "%u", found->chose_less);
        grid_cell(grid, "%u", found->chose_more);
        grid_cell(grid, "%+ld", lround(100 * preference->effect.value));
        // An end that rounds to zero keeps its sign, which decides the verdict.
        grid_cell(grid, "%+.0f to %+.0f", 100 * preference->effect.low,
                  100 * preference->effect.high);
        grid_cell(grid, "%+.1f", found->score.percent.value);
        grid_cell(grid, "%s", found->verdict ? concept_verdict_name(found->verdict) : "");
    }
    grid_print_apart(stream, grid, false);
}

static json_t *concept_json(const Diagnosed *all, const ConceptDifference *found) {
    json_t *json = json_object(), *examples = json_array();
    g_autofree char *finding = found->verdict ? finding_text(all->diagnosis, found) : NULL;
    for (guint i = 0; i < MIN(found->example_count, EXAMPLES_SHOWN); i++)
        json_array_append_new(examples, pair_to_json(all->suite, &found->examples[i]));
    field_set_text(json, "id", concept_id(found->concept));
    interval_json(json, "effect", interval_in_percent(found->preference.effect), value_real);
    field_set_text(json, "verdict", concept_verdict_name(found->verdict));
    field_set_int(json, "chose_less", found->chose_less);
    field_set_int(json, "chose_more", found->chose_more);
    field_set_real(json, "diff_percent", found->score.percent.value);
    field_set_flag(json, "style", found->verdict && found->score.verdict == PAIRED_INCONCLUSIVE);
    field_set_text(json, "finding", finding);
    field_set(json, "examples", examples);
    return json;
}

static json_t *weight_json(int concept, const Weight *weight) {
    json_t *json =
        interval_json(json_pack("{ss}", "id", concept_id(concept)), "cp", weight->cp, value_real);
    field_set_real(json, "analyst_cp", weight->analyst);
    field_set_real(json, "first_cp", weight->first_cp);
    field_set_text(json, "unit", weight->unit);
    field_set_text(json, "verdict", concept_verdict_name(weight->verdict));
    return json;
}

static json_t *defect_json(const Diagnosed *found, DefectKind kind) {
    const Defect *defect = &found->defects->of[kind];
    g_autofree char *finding = defect_finding(found, kind);
    return json_pack("{ss,ss,si,si,so,so}", "id", defect_id(kind), "fen",
                     fen_format(&defect_case(defect, 0)->item.position).text, "count",
                     defect->count, "tested", defect->tested, "new",
                     found->diagnosis->is_of_one_player ? json_null()
                                                        : json_boolean(defect->is_new),
                     "finding", value_text(finding));
}

void diagnosed_add_json(json_t *json, const Diagnosed *found) {
    json_t *concepts = json_array(), *weights = json_array(), *defects = json_array();
    for (int i = 0; i < CONCEPT_COUNT; i++) {
        json_array_append_new(concepts, concept_json(found, &found->diagnosis->concepts[i]));
        if (found->diagnosis->weights.of[i].unit)
            json_array_append_new(weights, weight_json(i, &found->diagnosis->weights.of[i]));
    }
    for (DefectKind kind = 0; kind < DEFECT_COUNT; kind++)
        if (found->defects->of[kind].cases)
            json_array_append_new(defects, defect_json(found, kind));
    field_set(json, "concepts", concepts);
    field_set(json, "weights", weights);
    field_set(json, "defects", defects);
}

// Takes over `operations`, which replace the item's others.
static void write_example(FILE *stream, SuiteItem item, char *operations) {
    item.other_operations = operations;
    epd_write_listed(stream, &item, "findings");
    g_free(operations);
}

static void write_pair(FILE *stream, const Diagnosis *diagnosis, int concept, const Pair *pair) {
    const SuiteItem *item = &pair->second->item;
    MoveText first = move_san(&item->position, pair->first->answer->move),
             second = move_san(&item->position, pair->second->answer->move);
    write_example(
        stream, *item,
        diagnosis->is_of_one_player
            ? g_strdup_printf("Finding \"%s\"; Played %s;", concept_id(concept), second.text)
            : g_strdup_printf("Finding \"%s\"; First %s; Second %s;", concept_id(concept),
                              first.text, second.text));
}

bool diagnosed_write_epd(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const Diagnosed *found = data;
    for (DefectKind kind = 0; kind < DEFECT_COUNT; kind++) {
        const Defect *defect = &found->defects->of[kind];
        for (guint i = 0; defect->cases && i < defect->cases->len; i++) {
            g_autofree char *remark =
                g_strdelimit(g_strdup(defect_case(defect, i)->remark), "\"\\;", ' ');
            write_example(stream, defect_case(defect, i)->item,
                          g_strdup_printf("Finding \"%s\"; c1 \"%s\";", defect_id(kind), remark));
        }
    }
    for (guint i = 0; i < found->diagnosis->findings; i++) {
        const ConceptDifference *concept = &found->diagnosis->concepts[i];
        for (guint j = 0; j < MIN(concept->example_count, EXAMPLES_WRITTEN); j++)
            write_pair(stream, found->diagnosis, concept->concept, &concept->examples[j]);
    }
    return true;
}

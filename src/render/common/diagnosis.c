#include "render/common/diagnosis.h"

#include "render/common/grid.h"
#include "render/common/interval.h"
#include "render/common/position_json.h"

char *diagnosis_finding_text(const ConceptDifference *found) {
    const Difference *score = &found->score;
    g_autofree char *worth = found->is_style
                                 ? g_strdup("That is a style: no cost in points shows")
                                 : g_strdup_printf("That %s %.1f percentage points",
                                                   score->percent.value < 0 ? "costs" : "gains",
                                                   fabs(score->percent.value));
    return g_strdup_printf("The %s values %s %s%s. %s.",
                           found->is_of_one_player ? "player" : "second player",
                           concept_name(found->concept), concept_verdict_name(found->verdict),
                           found->is_of_one_player ? " than healthy engines do" : "", worth);
}

void diagnosis_print_table(FILE *stream, const Diagnosis *diagnosis) {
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
    grid_print(stream, grid, false);
}

void diagnosis_print_findings(FILE *stream, const Diagnosis *diagnosis) {
    for (guint i = 0; i < diagnosis->findings; i++) {
        g_autofree char *finding = diagnosis_finding_text(&diagnosis->concepts[i]);
        fprintf(stream, "Finding: %s\n", finding);
    }
}

void diagnosis_print_untested(FILE *stream, const Diagnosis *diagnosis) {
    if (diagnosis->untested == CONCEPT_COUNT) {
        fputs("This run is too small to judge any concept.\n", stream);
        return;
    }
    const char *lead = "Too few positions to judge: ";
    for (guint i = 0; diagnosis->untested > 0 && i < CONCEPT_COUNT; i++) {
        if (preference_is_untested(&diagnosis->concepts[i].preference)) {
            fprintf(stream, "%s%s", lead, concept_id(diagnosis->concepts[i].concept));
            lead = ", ";
        }
    }
    fputs(diagnosis->untested > 0 ? ".\n" : "", stream);
}

void diagnosis_print_answer(FILE *stream, const Diagnosis *diagnosis) {
    diagnosis_print_findings(stream, diagnosis);
    if (diagnosis->untested == CONCEPT_COUNT)
        fputs("Findings: none. ", stream);
    else if (diagnosis->findings == 0)
        fputs("Findings: none. No concept differs by more than chance or search depth explains.\n",
              stream);
    diagnosis_print_untested(stream, diagnosis);
}

static json_t *concept_json(const ConceptDifference *found, const Suite *suite) {
    json_t *json = json_object(), *examples = json_array();
    g_autofree char *finding = found->verdict ? diagnosis_finding_text(found) : NULL;
    for (guint i = 0; i < found->example_count; i++)
        json_array_append_new(examples, pair_to_json(suite, &found->examples[i]));
    field_set_text(json, "id", concept_id(found->concept));
    interval_json(json, "effect", interval_in_percent(found->preference.effect), value_real);
    field_set_text(json, "verdict", concept_verdict_name(found->verdict));
    field_set_int(json, "chose_less", found->chose_less);
    field_set_int(json, "chose_more", found->chose_more);
    field_set_real(json, "diff_percent", found->score.percent.value);
    field_set_flag(json, "style", found->is_style);
    field_set_text(json, "finding", finding);
    field_set(json, "examples", examples);
    if (found->is_of_one_player)
        field_set(json, "against_best",
                  json_pack("{sf,sf}", "effect", 100 * found->raw.effect, "diff_percent",
                            found->raw.percent));
    return json;
}

json_t *diagnosis_to_json(const Diagnosis *diagnosis, const Suite *suite) {
    json_t *list = json_array();
    for (int i = 0; i < CONCEPT_COUNT; i++)
        json_array_append_new(list, concept_json(&diagnosis->concepts[i], suite));
    return list;
}

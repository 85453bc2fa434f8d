#include "author/build/build.h"

#include "base/pattern.h"
#include "suite/epd/writer.h"

static Flattening flattening_of(const Line *lines, guint count) {
    int highest = lines[0].score, lowest = lines[count - 1].score;
    if (highest == lowest)
        return FLATTENED_BY_EQUALITY;
    bool all_mate_alike = lowest >= SCORE_MATE_BOUND || highest <= -SCORE_MATE_BOUND;
    return (score_is_mate(highest) || score_is_mate(lowest)) && !all_mate_alike && count > 2
               ? FLATTENED_BY_MATE
               : FLATTENED_BY_NOTHING;
}

static Built judge(const SuiteItem *item, const Evaluation *evaluation, const BuildRules *rules) {
    if (!evaluation)
        return (Built){item, .fate = BUILD_NO_ANALYSIS};
    const Line *lines = &g_array_index(evaluation->lines, Line, 0);
    guint count = evaluation->lines->len;
    Built built = {item, evaluation, .gap = count > 1 ? lines[0].score - lines[1].score : 0};
    if (built.gap < rules->min_gap) {
        built.fate = BUILD_SMALL_GAP;
        return built;
    }
    built.flattening = flattening_of(lines, count);
    built.best_changed =
        point_table_points(&item->table, lines[0].pv[0]) < point_table_top(&item->table);
    return built;
}

static void count(BuildCounts *counts, const Built *built) {
    counts->input++;
    counts->fates[built->fate]++;
    counts->best_changed += built->best_changed;
}

static void judge_all(Build *build) {
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < build->suite->items->len; i++) {
        const SuiteItem *item = suite_item(build->suite, i);
        Evaluation *evaluation = g_hash_table_lookup(build->evaluations, &item->position);
        build->positions[i] = judge(item, evaluation, &build->rules);
        count(&build->all, &build->positions[i]);
        count(&build->themes[item->theme], &build->positions[i]);
        if (evaluation)
            g_hash_table_add(used, evaluation);
    }
    build->unused = g_hash_table_size(build->evaluations) - g_hash_table_size(used);
}

static bool check_complete(const Build *build, bool partial, GError **error) {
    guint missing = build->all.fates[BUILD_NO_ANALYSIS], input = build->all.input;
    if (missing == input)
        return refuse(error, ERROR_INPUT,
                      "the analysis covers no position of %s: is -f the suite that was analysed?",
                      build->suite->name);
    for (const Built *built = build->positions; !partial && built < build->positions + input;
         built++)
        if (built->fate == BUILD_NO_ANALYSIS)
            return refuse(error, ERROR_INPUT,
                          "no analysis for %u of %u positions, the first being %s (line %u): "
                          "analyse the rest, or give --partial to leave them out, or the "
                          "analysis's own --limit or --filter",
                          missing, input, built->item->id, built->item->line);
    return build->all.fates[BUILD_KEPT] > 0 ||
           refuse(error, ERROR_INPUT,
                  "no position is left: lower --min-gap, or analyse with --multipv 2 or more");
}

Build *build_new(const Suite *suite, char *const *analyses, const BuildRules *rules, bool partial,
                 GError **error) {
    g_autoptr(Build) build = g_new(Build, 1);
    *build = (Build){suite, *rules, evaluations_new(), g_new0(Built, suite->items->len),
                     .themes = g_new0(BuildCounts, suite->themes->len)};
    if (!rules->max_points)
        build->rules.max_points = points_scale_of(suite);
    for (; *analyses; analyses++)
        if (!evaluations_read(build->evaluations, *analyses, error))
            return NULL;
    judge_all(build);
    return check_complete(build, partial, error) ? g_steal_pointer(&build) : NULL;
}

void build_free(Build *build) {
    g_hash_table_unref(build->evaluations);
    g_free(build->positions);
    g_free(build->themes);
    g_free(build);
}

static void write_position(FILE *stream, const Built *built, const BuildRules *rules) {
    static Pattern pv = {"\"(?:[^\"\\\\]|\\\\.)*+\"(*SKIP)(*F)|(?:^|(?<=;) )pv [^;]*;"};
    const GArray *lines = built->evaluation->lines;
    SuiteItem item = *built->item;
    item.max_points = rules->max_points;
    item.table = points_from_lines(&g_array_index(lines, Line, 0), lines->len, rules->max_points,
                                   rules->rounding);
    // An old line of play would contradict the new table.
    item.solution_length = 0;
    g_autoptr(GString) others = g_string_new(item.other_operations);
    if (built->best_changed)
        pattern_replace(&pv, others, "");
    item.other_operations = others->len ? g_strchug(others->str) : NULL;
    epd_write_item(stream, &item, built->evaluation->engine);
    g_free(item.table.entries);
}

// Writes the comments from `*next` on that stand above the position with this number.
static void write_comments(FILE *stream, const GArray *comments, guint *next, guint number) {
    for (; *next < comments->len && g_array_index(comments, Comment, *next).after < number; ++*next)
        fprintf(stream, "%s\n", g_array_index(comments, Comment, *next).text);
}

bool build_write(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const Build *build = data;
    guint comment = 0;
    for (guint i = 0; i < build->all.input; i++) {
        const Built *built = &build->positions[i];
        write_comments(stream, build->suite->comments, &comment, built->item->number);
        if (built->fate == BUILD_KEPT)
            write_position(stream, built, &build->rules);
    }
    write_comments(stream, build->suite->comments, &comment, G_MAXUINT);
    return true;
}

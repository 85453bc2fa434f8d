#include "author/build/build.h"

#include "base/pattern.h"
#include "suite/epd/writer.h"
#include "suite/load.h"

enum { MERGE_MAX_MIB = 4000 };

static Flattening flattening_of(const Line *lines, guint count) {
    int highest = lines[0].score, lowest = lines[count - 1].score;
    if (highest == lowest)
        return FLATTENED_BY_EQUALITY;
    bool all_mate_alike = lowest >= SCORE_MATE_BOUND || highest <= -SCORE_MATE_BOUND;
    return (score_is_mate(highest) || score_is_mate(lowest)) && !all_mate_alike && count > 2
               ? FLATTENED_BY_MATE
               : FLATTENED_BY_NOTHING;
}

static Built judge(const Build *build, const SuiteItem *item, const Evaluation *evaluation) {
    const BuildRules *rules = &build->rules;
    if (!evaluation || (build->has_values && !evaluation->has_values))
        return (Built){item, .fate = BUILD_NO_ANALYSIS};
    const Line *lines = &g_array_index(evaluation->lines, Line, 0);
    guint count = evaluation->lines->len;
    Built built = {item, evaluation, .gap = count > 1 ? lines[0].score - lines[1].score : 0};
    if (built.gap < rules->min_gap) {
        built.fate = BUILD_SMALL_GAP;
        return built;
    }
    if (rules->drops_decided && evaluation_is_decided(evaluation)) {
        built.fate = BUILD_DECIDED;
        return built;
    }
    built.flattening = build->has_values ? FLATTENED_BY_NOTHING : flattening_of(lines, count);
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
        build->positions[i] = judge(build, item, evaluation);
        count(&build->all, &build->positions[i]);
        count(&build->themes[item->theme], &build->positions[i]);
        if (evaluation)
            g_hash_table_add(used, evaluation);
    }
    build->unused = g_hash_table_size(build->evaluations) - g_hash_table_size(used);
}

static bool check_complete(const Build *build, bool partial, GError **error) {
    guint missing = build->all.fates[BUILD_NO_ANALYSIS], input = build->all.input;
    if (missing == input && build->has_values)
        return refuse(
            error, ERROR_INPUT,
            "no position of %s was analysed with --multipv all, which a value table takes",
            build->suite->name);
    if (missing == input)
        return refuse(error, ERROR_INPUT,
                      "the analysis covers no position of %s: is -f the suite that was analysed?",
                      build->suite->name);
    for (const Built *built = build->positions; !partial && built < build->positions + input;
         built++)
        if (built->fate == BUILD_NO_ANALYSIS)
            return refuse(error, ERROR_INPUT,
                          "no analysis for %u of %u positions, the first being %s (line %u): "
                          "analyse the rest, or give --partial to leave them out, --merge to keep "
                          "them as they are, or the analysis's own --limit or --filter",
                          missing, input, built->item->id, built->item->line);
    return build->all.fates[BUILD_KEPT] > 0 ||
           refuse(
               error, ERROR_INPUT,
               build->all.fates[BUILD_DECIDED]
                   ? "no position is left: the games are decided in all"
                   : "no position is left: lower --min-gap, or analyse with --multipv 2 or more");
}

static gboolean has_values(G_GNUC_UNUSED void *position, void *evaluation,
                           G_GNUC_UNUSED void *data) {
    return ((const Evaluation *)evaluation)->has_values;
}

Build *build_new(const Suite *suite, char *const *analyses, const BuildRules *rules, bool partial,
                 GError **error) {
    g_autoptr(Build) build = g_new(Build, 1);
    *build =
        (Build){suite, *rules, .evaluations = evaluations_new(), g_new0(Built, suite->items->len),
                .themes = g_new0(BuildCounts, suite->themes->len)};
    for (; *analyses; analyses++)
        if (!evaluations_read(build->evaluations, *analyses, error))
            return NULL;
    // What is merged in must be on the scale of the rest.
    bool offers_values =
        !rules->merges_into && g_hash_table_find(build->evaluations, has_values, NULL);
    build->has_values = !rules->max_points && (suite->has_values || offers_values);
    if (!rules->max_points)
        build->rules.max_points = build->has_values ? VALUE_MAX : points_scale_of(suite);
    judge_all(build);
    return check_complete(build, partial || rules->merges_into, error) ? g_steal_pointer(&build)
                                                                       : NULL;
}

void build_free(Build *build) {
    g_hash_table_unref(build->evaluations);
    g_free(build->positions);
    g_free(build->themes);
    g_free(build);
}

static SuiteItem new_item(const Build *build, const Built *built) {
    static Pattern pv = {"\"(?:[^\"\\\\]|\\\\.)*+\"(*SKIP)(*F)|(?:^|(?<=;) )pv [^;]*;"};
    const Line *lines = &g_array_index(built->evaluation->lines, Line, 0);
    guint count = built->evaluation->lines->len;
    SuiteItem item = suite_item_copy(built->item);
    g_free(item.table.entries);
    item.max_points = build->rules.max_points;
    item.has_values = build->has_values;
    item.table = build->has_values
                     ? points_as_values(lines, count)
                     : points_from_lines(lines, count, item.max_points, build->rules.rounding);
    // An old line of play would contradict the new table.
    item.solution_length = 0;
    if (built->best_changed && item.other_operations) {
        GString *others = g_string_new(item.other_operations);
        pattern_replace(&pv, others, "");
        g_free(item.other_operations);
        item.other_operations = g_string_free(others, !*g_strchug(others->str));
    }
    return item;
}

static void write_position(FILE *stream, const Build *build, const Built *built) {
    SuiteItem item = new_item(build, built);
    epd_write_operations(stream, &item, built->evaluation->engine);
    suite_item_clear(&item);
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
        if (built->fate != BUILD_KEPT)
            continue;
        write_position(stream, build, built);
        fputc('\n', stream);
    }
    write_comments(stream, build->suite->comments, &comment, G_MAXUINT);
    return true;
}

// The source's bytes, a byte-order mark included, which reading it as text would drop.
static GBytes *bytes_of(const char *source, GError **error) {
    g_autoptr(TextFile) file = suite_open(source, error);
    if (!file)
        return NULL;
    g_autoptr(GString) mark = g_string_new_len(file->buffer, file->chunk - file->buffer);
    GString *text = text_file_rest(file, MERGE_MAX_MIB, error);
    return text ? g_string_free_to_bytes(g_string_prepend(text, mark->str)) : NULL;
}

bool build_write_merged(FILE *stream, const void *data, GError **error) {
    const Build *build = data;
    g_autoptr(GBytes) bytes = bytes_of(build->rules.merges_into, error);
    if (!bytes)
        return false;
    const char *at = g_bytes_get_data(bytes, NULL), *end = at + g_bytes_get_size(bytes);
    const Built *built = build->positions, *last = built + build->all.input;
    for (guint number = 1; at < end; number++) {
        const char *stop = at;
        while (stop < end && *stop != '\n' && *stop != '\r')
            stop++;
        const char *next = stop + (stop[0] == '\r' && stop[1] == '\n' ? 2 : stop < end);
        const Built *own = built < last && built->item->line == number ? built++ : NULL;
        if (!own || own->fate == BUILD_NO_ANALYSIS) {
            fwrite(at, 1, (size_t)(next - at), stream);
        } else if (own->fate == BUILD_KEPT) {
            write_position(stream, build, own);
            fwrite(stop, 1, (size_t)(next - stop), stream);
        }
        at = next;
    }
    return true;
}

#include "author/generate.h"

#include "author/analyze/analyze.h"
#include "author/build/evaluations.h"
#include "base/seed.h"
#include "match/play/match.h"
#include "suite/catalogue.h"
#include "suite/load.h"
#include "suite/points.h"

#include <errno.h>
#include <math.h>

enum { MOST_IN_A_ROUND = 5000 };

static void add_positions(GHashTable *set, const Suite *suite) {
    for (guint i = 0; i < suite->items->len; i++)
        position_set_add(set, &suite_item(suite, i)->position);
}

Generator *generator_new(const GenerateSettings *settings, GError **error) {
    if (!player_spec_check_analysis(player_spec_at(settings->players, 0), 2, error))
        return NULL;
    if (g_mkdir_with_parents(settings->job.path, 0777) != 0)
        return refuse_null(error, ERROR_INPUT, "cannot make the work folder %s: %s",
                           settings->job.path, g_strerror(errno));
    g_autoptr(Generator) generator = g_new(Generator, 1);
    *generator = (Generator){settings, {position_set_new(), position_set_new()}};
    for (const BuiltIn *built_in = built_in_list(); built_in->name; built_in++) {
        g_autoptr(Suite) suite = suite_load_published(built_in->name, NULL, error);
        if (!suite)
            return NULL;
        add_positions(generator->exclusions.games_through, suite);
    }
    return g_steal_pointer(&generator);
}

void generator_free(Generator *generator) {
    g_hash_table_unref(generator->exclusions.games_through);
    g_hash_table_unref(generator->exclusions.positions);
    job_result_free(generator->stopped);
    g_free(generator);
}

static JobOptions options_for(const Generator *generator, const char *step) {
    JobOptions options = generator->settings->job;
    g_autofree char *name = g_strdup_printf("step-%03u.%s.jsonl", generator->rounds, step);
    g_autofree char *path = g_build_filename(options.path, name, NULL);
    options.path = g_intern_string(path);
    options.keeps_size = true;
    return options;
}

// Takes over `job`, which may be NULL, and says whether it is complete.
static bool conclude(Generator *generator, JobResult *job, GError **error) {
    if (!job || !job->halted) {
        job_result_free(job);
        return job != NULL;
    }
    generator->stopped = job;
    return refuse(error, job->halted->code, "%s", job->halted->message);
}

// The analyst plays itself at three strengths.
static bool play(Generator *generator, guint positions, const JobOptions *options, GError **error) {
    static const struct {
        const char *name;
        int depth;
        double random_moves;
    } levels[] = {{"weak", 1, 8}, {"middling", 3, 2}, {"strong", 5, NAN}};
    g_autoptr(GPtrArray) players = g_ptr_array_new_with_free_func((GDestroyNotify)player_spec_free);
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        PlayerSpec *player =
            player_spec_variant(player_spec_at(generator->settings->players, 0), levels[i].name);
        PlayerSettings *own = &player->info.settings;
        player->limit = (Limit){.depth = levels[i].depth};
        own->depth = levels[i].depth;
        own->nodes = own->movetime = 0;
        own->random_moves = levels[i].random_moves;
        g_ptr_array_add(players, player);
    }
    // The built-in suites' games have small seeds. No --seed gives one of those here.
    guint64 seed = seed_derive(generator->settings->seed, generator->rounds) >> 2 | 1ULL << 62;
    MatchSettings match = {players,
                           .round_robin = true,
                           .games = 2 * (positions / 16 + 1),
                           .openings.max_plies = G_MAXUINT,
                           .seed = seed,
                           .rules = {.max_moves = 100, .win = {600, 2}, .draw = {15, 8, 40}}};
    return conclude(generator, match_run(&match, options, error), error);
}

// Those of the analysed positions that are still wanted, and tell something.
static Suite *value(Generator *generator, const Suite *sample, const char *path, GError **error) {
    g_autoptr(GHashTable) evaluations = evaluations_new();
    if (!evaluations_read(evaluations, path, error))
        return NULL;
    g_autoptr(Suite) batch = suite_without_items(sample);
    for (guint i = 0; i < sample->items->len && generator->made < generator->settings->count; i++) {
        const Evaluation *found =
            g_hash_table_lookup(evaluations, &suite_item(sample, i)->position);
        if (!found || !found->has_values)
            return refuse_null(error, ERROR_FATAL,
                               "the engine did not score every move of a position: give it a "
                               "--depth, or use another engine");
        if (evaluation_is_decided(found))
            continue;
        SuiteItem item = suite_item_copy(suite_item(sample, i));
        g_free(item.id);
        item.id = g_strdup_printf("generated.%u", ++generator->made);
        item.table = points_as_values(&g_array_index(found->lines, Line, 0), found->lines->len);
        item.max_points = VALUE_MAX;
        item.has_values = batch->has_values = true;
        g_array_append_val(batch->items, item);
    }
    return g_steal_pointer(&batch);
}

Suite *generator_next(Generator *generator, GError **error) {
    const GenerateSettings *settings = generator->settings;
    guint left = settings->count - generator->made;
    if (!left)
        return NULL;
    generator->rounds++;
    // Some will prove decided. Games that are given are read whole in each round, so theirs are
    // few.
    SuiteRequest request = {.limit = left + left / 8 + 4, .seed = settings->seed};
    JobOptions games = options_for(generator, "games"), values = options_for(generator, "values");
    if (!settings->games) {
        request.limit = MIN(request.limit, MOST_IN_A_ROUND);
        if (!play(generator, request.limit, &games, error))
            return NULL;
    }
    g_autoptr(Suite) sample =
        games_sample(settings->games ? settings->games : (const char *[]){games.path, NULL},
                     &request, &generator->exclusions, error);
    if (sample && !sample->items->len && !generator->made)
        return refuse_null(error, ERROR_INPUT, "the games give no new position: give more of them");
    if (sample && !sample->items->len)
        g_warning("the games ran out with %u of %u positions made", generator->made,
                  settings->count);
    if (!sample || !sample->items->len ||
        !conclude(generator, analyze_run(sample, settings->players, MULTIPV_ALL, &values, error),
                  error))
        return NULL;
    add_positions(generator->exclusions.positions, sample);
    return value(generator, sample, values.path, error);
}

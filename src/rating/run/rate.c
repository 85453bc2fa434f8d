#include "rating/run/rate.h"

#include "base/seed.h"
#include "chess/notation.h"
#include "rating/concepts/probes.h"
#include "rating/offline/export.h"
#include "rating/run/growth.h"
#include "rating/run/solve_time.h"
#include "rating/timing/ccrl_standard.h"
#include "rating/timing/speed.h"
#include "stats/paired.h"
#include "suite/index.h"
#include "suite/load.h"

// An early stop may never reach the last position.
enum { EARLY_STOP_ASKS_AGAIN_AFTER = 12 };
// A smaller run is a quick trial, which the probes would outlast many times.
enum { LEAST_PROBED_POSITIONS = 30 };

typedef struct {
    const RateSettings *settings;
    const Questions *questions;
    const SuiteIndex *classic; // of sts-v3, when the suite is a later STS and v3 could be had
    GPtrArray *results;
    Share scores[2]; // by player; the losses, on a suite of values
    PairedSequence sequence;
} Rating;

// Folds the answer to a later move of a puzzle into the first.
static void absorb(Answer *whole, Answer *later) {
    whole->time_us += later->time_us;
    whole->nodes += later->nodes;
    effort_add(&whole->effort, &later->effort);
    if (later->transcript)
        g_ptr_array_extend_and_steal(whole->transcript, g_steal_pointer(&later->transcript));
    if (later->outcome == OUTCOME_MOVE)
        return;
    whole->outcome = later->outcome;
    whole->move = MOVE_NONE;
    g_free(whole->detail);
    whole->detail = g_steal_pointer(&later->detail);
}

// Plays on from the first answer while the solver is right, and sets `played`.
static bool play_line(Worker *worker, Question *question, Result *result, GError **error) {
    g_autoptr(GString) played = g_string_new(NULL);
    question->request.on_thought = NULL;
    for (Move move = result->answer->move; move;) {
        g_string_append_printf(played, "%s%s", played->len ? " " : "", move_coordinates(move).text);
        if (move != question->item->solution[game_plies(question->game)] ||
            !question_advance(question))
            break;
        g_autoptr(Answer) later = worker_play(worker, question->player, &question->request, error);
        if (!later)
            return false;
        move = later->move;
        absorb(result->answer, later);
    }
    result->played = g_strdup(played->str);
    return true;
}

static bool is_time_to_ask_again(const RatingPlan *plan, guint position) {
    guint count = plan->suite->items->len;
    return position > 0 &&
           position + 1 == (plan->early_stop ? MIN(count, EARLY_STOP_ASKS_AGAIN_AFTER) : count);
}

// Trouble only cuts this short, so that the task's own answer is kept.
static GArray *ask_again(Worker *worker, const Questions *questions, guint player, guint last) {
    guint tasks_each = questions->players->len * questions->plan->epochs;
    g_autoptr(GArray) numbers = repeat_choose(last);
    GArray *again = g_array_new(FALSE, FALSE, sizeof(SecondAnswer));
    for (guint i = 0; i < numbers->len; i++) {
        g_autoptr(Question) question =
            question_new(questions, g_array_index(numbers, guint, i) * tasks_each + player);
        g_autoptr(Answer) answer = worker_play(worker, player, &question->request, NULL);
        if (!answer)
            break;
        SecondAnswer second = {question->item->position, answer->move,
                               answer->has_score ? answer->score : 0, answer->outcome};
        g_array_append_val(again, second);
        if (!answer->move)
            break;
    }
    return again;
}

static void *perform(Worker *worker, guint task, void *data, GError **error) {
    const Rating *rating = data;
    const RateSettings *settings = rating->settings;
    g_autoptr(Question) question = question_new(rating->questions, task);
    guint position = question->place, player = question->player;
    const SuiteItem *item = question->item;
    const PlayerInfo *info = &player_spec_at(settings->players, player)->info;
    g_auto(SolveTimer) timer = {item, info->settings.stop_when_solved && item->solution_length == 0,
                                info->kind == PLAYER_UCI};
    solve_timer_listen(&timer, &question->request);
    g_autoptr(Result) result = g_new0(Result, 1);
    result->item = suite_item_copy(item);
    result->epoch = question->epoch;
    result->answer = worker_play(worker, player, &question->request, error);
    if (!result->answer)
        return NULL;
    if (item->solution_length > 0 && !play_line(worker, question, result, error))
        return NULL;
    if (player_is_engine(info))
        solve_timer_conclude(&timer, result);
    if (settings->plan.is_ccrl && position % CCRL_SPEED_EVERY == 0)
        result->speed = speed_sample(CCRL_SPEED_MS);
    result->points = result_points(result);
    if (result->answer->move && repeat_is_expected(info) && question->epoch == 0 &&
        is_time_to_ask_again(&settings->plan, position))
        result->again = ask_again(worker, rating->questions, player, position);
    if (position == 0 && question->epoch == 0 &&
        settings->plan.suite->items->len >= LEAST_PROBED_POSITIONS && result->answer->has_score &&
        isnan(info->settings.random_moves))
        result->probes = probes_ask(worker, player);
    const SuiteItem *classic = rating->classic ? suite_index_find(rating->classic, item) : NULL;
    result->classic_points = classic ? item_points(classic, result->answer->move) : -1;
    return g_steal_pointer(&result);
}

static const PlayerSpec *player_of(const Result *result, const GPtrArray *players) {
    return player_spec_at(players, result->record.task % players->len);
}

static double cost_of(const void *record, const GPtrArray *players) {
    const Effort *effort = &((const Result *)record)->answer->effort;
    return player_cost(&player_of(record, players)->info, effort);
}

static bool take(void *record, void *data, G_GNUC_UNUSED GError **error) {
    Rating *rating = data;
    Result *result = record;
    guint task = result->record.task;
    if (!rating->settings->keeps_transcripts)
        g_clear_pointer(&result->answer->transcript, g_ptr_array_unref);
    result_count_first_try(result);
    g_ptr_array_add(rating->results, result);
    player_spec_note_version(player_of(result, rating->settings->players),
                             result->answer->effort.version);
    share_add(&rating->scores[task % rating->settings->players->len],
              rating->settings->plan.suite->has_values ? result_lost(result) : result->points,
              result->item.max_points);
    if (rating->settings->plan.early_stop)
        paired_sequence_add(&rating->sequence, task, result->points, result->item.max_points);
    return true;
}

static Next until_verdict(void *data, G_GNUC_UNUSED guint task) {
    return ((const Rating *)data)->sequence.decided ? NEXT_NONE : NEXT_START;
}

static char *status(void *data) {
    const Rating *rating = data;
    double first = 100 * share_value(&rating->scores[0]),
           second = 100 * share_value(&rating->scores[1]);
    const char *name = rating->settings->plan.suite->has_values ? "loss" : "score";
    if (rating->scores[1].count > 0 && rating->scores[0].count > 0)
        return g_strdup_printf("difference %+.1f", second - first);
    return !rating->settings->plan.is_comparison && rating->scores[0].count > 0
               ? g_strdup_printf("%s %.1f%%", name, first)
               : NULL;
}

// Suites are sorted by theme, and a verdict from their start would be one on the first theme.
static void shuffle(Suite *suite, guint64 seed) {
    g_autoptr(GRand) random = seed_generator(seed_derive_text(seed, "order of positions"));
    for (guint left = suite->items->len; left > 1; left--) {
        SuiteItem *drawn = suite_item(suite, (guint)g_rand_int_range(random, 0, (gint32)left));
        SuiteItem last = *suite_item(suite, left - 1);
        *suite_item(suite, left - 1) = *drawn;
        *drawn = last;
    }
}

// The places of the positions, with the themes taking turns. Newly allocated.
static guint *themes_in_turn(const Suite *suite) {
    guint count = suite->items->len;
    g_autofree guint *seen = g_new0(guint, suite->themes->len), *round = g_new(guint, count);
    g_autofree guint *start = g_new0(guint, count + 1); // by round
    for (guint place = 0; place < count; place++) {
        round[place] = seen[suite_item(suite, place)->theme]++;
        start[round[place] + 1]++;
    }
    for (guint i = 0; i < count; i++)
        start[i + 1] += start[i];
    guint *order = g_new(guint, count);
    for (guint place = 0; place < count; place++)
        order[start[round[place]]++] = place;
    return order;
}

static Suite *load_classic(const RateSettings *settings) {
    const char *name = settings->plan.suite->published_as;
    if (!name || !g_str_has_prefix(name, "sts-") || g_str_equal(name, CLASSIC_SUITE))
        return NULL;
    g_autoptr(GError) error = NULL;
    Suite *classic = suite_load_published(CLASSIC_SUITE, settings->near, &error);
    if (!classic)
        g_warning("no classic rating, which needs the v3 table: %s", error->message);
    return classic;
}

// The caller frees its `plan` and `about`.
static Job job_of(const Questions *questions, const RateSettings *settings) {
    const RatingPlan *plan = &settings->plan;
    if (plan->early_stop)
        shuffle(plan->suite, plan->seed);
    return (Job){.kind = plan->is_comparison ? "compare" : "rate",
                 .unit = plan->is_comparison || plan->epochs > 1 ? "answers" : "positions",
                 .tasks = questions_count(questions),
                 .tasks_per_unit = settings->players->len * plan->epochs,
                 .players = settings->players,
                 .plan = rating_plan_json(plan),
                 .about = rating_about_json(plan),
                 .format = result_format(plan->suite),
                 .next = plan->early_stop ? until_verdict : NULL,
                 .perform = perform,
                 .take = take,
                 .status = status,
                 .cost = cost_of,
                 .growth = rating_growth(plan)};
}

// Only an engine's score can show a mate that is too long to search for.
static bool check_answerable(const RateSettings *settings, GError **error) {
    const Suite *suite = settings->plan.suite;
    for (guint i = 0; i < settings->players->len; i++) {
        const PlayerInfo *player = &player_spec_at(settings->players, i)->info;
        for (guint j = 0; !player_is_engine(player) && j < suite->items->len; j++)
            if (mate_needs_score(suite_item(suite, j)))
                return refuse(error, ERROR_INPUT,
                              "%s:%u: the position has a distance to mate but no best move, and %s "
                              "gives no score. `analyze` and `build` add best moves",
                              suite->name, suite_item(suite, j)->line, player->name);
    }
    return true;
}

JobResult *rate_run(const RateSettings *settings, const JobOptions *options, GPtrArray **runs,
                    GError **error) {
    const RatingPlan *plan = &settings->plan;
    if (!options->resume && !check_answerable(settings, error))
        return NULL;
    g_autoptr(Questions) questions = questions_new(plan, settings->players, error);
    if (!questions)
        return NULL;
    Job job = job_of(questions, settings);
    G_GNUC_UNUSED g_autoptr(json_t) encoded = job.plan, about = job.about;
    g_autoptr(Suite) classic = load_classic(settings);
    g_autoptr(SuiteIndex) classic_index = classic ? suite_index_new(classic) : NULL;
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)result_free);
    job.data = &(Rating){settings, questions, classic_index, results,
                         .sequence = {.epochs = plan->epochs, plan->suite->has_values}};
    // What a cap cuts short should still be a fair sample.
    bool is_capped = options->budget.max_cost > 0 || options->budget.max_total_tokens;
    g_autofree guint *order = is_capped && !plan->early_stop ? themes_in_turn(plan->suite) : NULL;
    job.order = order;
    if (job.tasks <= RUN_MAX_TASKS)
        offline_warn_of_unknown_ids(questions);
    JobResult *result = job_run(&job, options, error);
    if (result && error_is(result->halted, ERROR_MISSING) && result->missing > result->done)
        g_warning("most replies are missing. If the prompts were exported with --limit, --filter, "
                  "--seed or --epochs, give the same here");
    if (result)
        *runs = rating_runs_new(result->path, result->header, plan, g_steal_pointer(&results));
    return result;
}

JobOutline *rate_outline(const RateSettings *settings, const JobOptions *options,
                         bool by_any_player, GError **error) {
    g_autoptr(Questions) questions = questions_new(&settings->plan, settings->players, error);
    if (!questions)
        return NULL;
    Job job = job_of(questions, settings);
    G_GNUC_UNUSED g_autoptr(json_t) encoded = job.plan, about = job.about;
    return job_outline(&job, options, by_any_player, error);
}

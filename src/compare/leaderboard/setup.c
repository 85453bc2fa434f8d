#include "compare/leaderboard/setup.h"

#include "base/pattern.h"
#include "base/text.h"
#include "compare/leaderboard/privacy.h"
#include "job/reader.h"
#include "match/settings.h"
#include "player/ladder/rung.h"
#include "rating/summary/conditions.h"

#include <inttypes.h>
#include <math.h>

// For a POSIX shell, wherever it is written: a leaderboard is read elsewhere.
static void add_option(GString *command, const char *name, const char *value) {
    static Pattern plain = {"\\A[\\w./:+,-][\\w./:+,=@-]*\\z"};
    g_autofree char *line = text_line(value), *quoted = g_shell_quote(line);
    g_string_append_printf(command, " -%s%s %s", name[1] ? "-" : "", name,
                           pattern_occurs(&plain, line) ? line : quoted);
}

static void add_suite(GString *command, const Suite *suite) {
    g_auto(GStrv) files =
        g_strsplit(suite->published_as ? suite->published_as : suite->name, " + ", -1);
    for (char **file = files; *file; file++)
        add_option(command, "f", *file);
}

// Without the options that `implied` names, or that hold what the program would choose.
static void add_player(GString *command, const PlayerInfo *player, const char *const *implied) {
    add_option(command, "e", player->settings.engine);
    for (const Option *option = NULL; (option = player_option_after(option));) {
        if (option->stored == STORED_NEVER || !player_uses(player, option) ||
            g_strv_contains(implied, option->name) ||
            (g_str_equal(option->name, "proto") && player->kind == PLAYER_UCI) ||
            (g_str_equal(option->name, "threads") && player->settings.threads == 1))
            continue;
        g_auto(GStrv) values = option_texts(option, &player->settings, "%.15g");
        for (char **value = values; *value; value++) {
            if (option->type == OPTION_FLAG)
                g_string_append_printf(command, " --%s", option->name);
            else
                add_option(command, option->name, *value);
        }
    }
    if (player->extra_json_digest) // which is not stored
        add_option(command, "extra-json", "[hidden]");
}

static void add_selection(GString *command, const Summary *summary, const RatingPlan *plan) {
    const RatingRun *run = summary->run;
    add_suite(command, plan->suite);
    int top = 0, scale = summary->score.scale;
    for (guint i = 0; i < run->results->len; i++)
        top = MAX(top, suite_item_top(&result_at(run->results, i)->item));
    if (top < scale && !plan->suite->has_values &&
        !g_strcmp0(plan->suite->digest, run->plan.suite->digest))
        g_string_append_printf(command, " --maxpoint %d", scale);
    if (plan->filter)
        add_option(command, "filter", plan->filter);
    if (plan->limit)
        g_string_append_printf(command, " --limit %u", plan->limit);
    if (plan->epochs > 1)
        g_string_append_printf(command, " --epochs %u", plan->epochs);
    if (run->shard.count)
        g_string_append_printf(command, " --shard %u/%u", run->shard.index, run->shard.count);
}

// The summary may have been scored by another suite, so the plan comes from the run's header.
static char *rating_command(const Summary *summary, const RunHeader *header) {
    RatingPlan plan = rating_plan_of(header);
    GString *command = g_string_new(plan.is_ccrl              ? "sts_rating --ccrl"
                                    : plan.has_reference_time ? "sts_rating --getrating"
                                                              : "sts_rating");
    if (!plan.is_ccrl)
        add_selection(command, summary, &plan);
    g_string_append_printf(command, " --seed %" PRIu64, plan.seed);
    // --ccrl chooses both, and --getrating the time.
    const char *chosen[] = {"hash", "movetime", NULL};
    PlayerInfo player = summary->run->player;
    // Outside games, only a rung has an Elo or resigns, and its name says both.
    g_autofree char *rung = g_strdup_printf(RUNG_PREFIX "%.0f", player.settings.elo);
    if (player.settings.random_resign > 0)
        player.settings.engine = rung;
    player.settings.elo = player.settings.random_resign = NAN;
    add_player(command, &player, chosen + (plan.is_ccrl ? 0 : plan.has_reference_time ? 1 : 2));
    if (plan.limit && !field_has(header->about, "limit"))
        g_string_append(command, " # or a --filter: the run file is too old to tell");
    suite_free(plan.suite);
    return g_string_free(command, FALSE);
}

void setup_add_ladder(Setup *setup, const RunHeader *match) {
    StoredMatch stored = match_stored_in(match);
    PlayerInfo player = player_info_copy(run_header_player(match, 0));
    player.settings.clock = match_clock_of(match, 0);
    privacy_apply_to_player(&player);
    GString *command = g_string_new("sts_rating match --ladder");
    g_string_append_printf(command, " --games %u --seed %" PRIu64, stored.games, stored.seed);
    add_player(command, &player, (const char *[]){NULL});
    if (stored.precision > 0)
        g_string_append_printf(command, " --precision %.0f", stored.precision);
    if (g_str_has_prefix(match->program, "2."))
        g_string_append(command, " # with version 2, which had other rungs");
    g_ptr_array_add(setup->commands, g_string_free(command, FALSE));
    player_info_clear(&player);
}

char *setup_rescoring_command(const Rescoring *rescoring) {
    if (!rescoring->suite && !rescoring->filter && !rescoring->calibration)
        return NULL;
    GString *command = g_string_new("sts_rating report sts-runs/*.jsonl");
    if (rescoring->suite)
        add_suite(command, rescoring->suite);
    if (rescoring->filter)
        add_option(command, "filter", rescoring->filter);
    if (rescoring->calibration)
        add_option(command, "calibration", "FILE");
    return g_string_free(command, FALSE);
}

static void describe_model(Setup *setup, const Summary *summary, GStrvBuilder *parts) {
    const PlayerInfo *player = &summary->run->player;
    const LlmSettings *llm = &player->settings.llm;
    GPtrArray *versions = summary->effort.versions;
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < versions->len; i++) {
        privacy_apply((const char **)&versions->pdata[i]);
        g_string_append_printf(all, "%s%s", i ? " + " : "", (const char *)versions->pdata[i]);
    }
    setup->version = all->len ? text_excerpt(all->str, 200) : NULL;
    text_list_add(parts, "version: %s", setup->version ? setup->version : "unknown");
    if (!player_calls_model(player))
        return;
    bool has_own = llm->prompt || llm->prompt_first || llm->prompt_retry || llm->system;
    setup->effort = g_strdup(llm->reasoning_effort ? llm->reasoning_effort : "default");
    setup->prompt = player->prompt_digest ? g_strdup_printf("#%.8s", player->prompt_digest)
                                          : g_strdup(has_own ? "own" : "built-in");
    if (!llm->reasoning_effort)
        text_list_add(parts, "reasoning-effort: %s", setup->effort);
    if (!player->prompt_digest)
        text_list_add(parts, "prompt: %s", setup->prompt);
}

Setup setup_of(Summary *summary) {
    RatingRun *run = summary->run;
    privacy_apply_to_player(&run->player);
    g_free(summary->conditions);
    summary->conditions = conditions_text(&run->player, &result_at(run->results, 0)->item);
    Setup setup = {.date = text_line(run->created ? run->created : ""),
                   .commands = g_ptr_array_new_with_free_func(g_free)};
    setup.date[strcspn(setup.date, "T")] = '\0';
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    if (run->player.kind == PLAYER_LLM)
        describe_model(&setup, summary, parts);
    if (*summary->conditions)
        g_strv_builder_add(parts, summary->conditions);
    g_auto(GStrv) list = g_strv_builder_end(parts);
    setup.conditions = g_strjoinv(", ", list);
    g_autoptr(RunHeader) header = run_file_header(run->path);
    if (header)
        g_ptr_array_add(setup.commands, rating_command(summary, header));
    return setup;
}

void setup_clear(Setup *setup) {
    g_free(setup->version);
    g_free(setup->effort);
    g_free(setup->prompt);
    g_free(setup->conditions);
    g_free(setup->date);
    g_ptr_array_unref(setup->commands);
}

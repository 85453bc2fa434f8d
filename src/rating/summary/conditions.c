#include "rating/summary/conditions.h"

#include "base/text.h"
#include "player/identity.h"
#include "player/llm/prompt.h"

// The original's report opens with these.
static bool has_own_label(const Option *option) {
    return g_strv_contains(
        (const char *[]){"hash", "threads", "movetime", "nodes", "depth", "proto", NULL},
        option->name);
}

static void add_labelled(GStrvBuilder *parts, const PlayerSettings *settings) {
    if (settings->hash)
        text_list_add(parts, "Hash: %" G_GINT64_FORMAT, settings->hash);
    if (settings->threads)
        text_list_add(parts, "Threads: %" G_GINT64_FORMAT, settings->threads);
    if (settings->movetime)
        text_list_add(parts, "time/pos: %.3fs", (double)settings->movetime / 1000);
    if (settings->nodes)
        text_list_add(parts, "nodes/pos: %" G_GINT64_FORMAT, settings->nodes);
    if (settings->depth)
        text_list_add(parts, "depth: %" G_GINT64_FORMAT, settings->depth);
}

char *conditions_text(const PlayerInfo *player, const SuiteItem *first) {
    PlayerSettings settings = player->settings;
    if (player_calls_model(player) && first->history)
        settings.llm.position_as = prompt_position_as(&settings.llm);
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    if (player_is_engine(player))
        add_labelled(parts, &settings);
    for (const Option *option = NULL; (option = player_option_after(option));) {
        if (option->stored != STORED_SETTING || has_own_label(option))
            continue;
        g_auto(GStrv) values = option_texts(option, &settings, "%.6g");
        for (char **value = values; *value; value++) {
            g_autofree char *shown = text_excerpt(*value, 120);
            bool lacks_point = option->type == OPTION_REAL && !strpbrk(shown, ".e");
            text_list_add(parts, "%s: %s%s", option->name, shown, lacks_point ? ".0" : "");
        }
    }
    if (player->prompt_digest)
        text_list_add(parts, "prompt: #%.8s", player->prompt_digest);
    if (player->extra_json_digest)
        text_list_add(parts, "extra-json: #%.8s", player->extra_json_digest);
    g_auto(GStrv) list = g_strv_builder_end(parts);
    g_autofree char *text = g_strjoinv(", ", list);
    return text_line(text);
}

// `first` and `second` are the structs that hold the option.
static void add_difference(GStrvBuilder *sentences, const Option *option, const void *first,
                           const void *second) {
    g_autofree char *was = option_excerpt(option, first), *is = option_excerpt(option, second);
    if (!option_is_same(option, first, second))
        text_list_add(sentences,
                      "The settings differ: --%s is %s for the first player and %s for the second.",
                      option->name, was, is);
}

// A model's hash covers its wire format, prompts and --extra-json. Runs of 1.0.0 have only that.
static void compare_requests(const PlayerInfo *first, const PlayerInfo *second,
                             GStrvBuilder *sentences) {
    if (!player_calls_model(first) || !player_calls_model(second) ||
        g_strcmp0(player_sha256(first), player_sha256(second)) == 0)
        return;
    bool by_prompt = first->prompt_digest != second->prompt_digest;
    bool by_extra = first->extra_json_digest != second->extra_json_digest;
    if (by_prompt)
        text_list_add(
            sentences, "The settings differ: the players had different prompts (--prompt%s).",
            first->settings.llm.system || second->settings.llm.system ? " or --system" : "");
    if (by_extra)
        text_list_add(sentences, "The settings differ: the players had different --extra-json.");
    if (!by_prompt && !by_extra)
        text_list_add(sentences,
                      "The requests differ in their wire format, prompt or --extra-json.");
}

void conditions_compare(const RatingRun *first, const RatingRun *second, GStrvBuilder *sentences) {
    const PlayerSettings *was = &first->player.settings, *is = &second->player.settings;
    g_autofree char *difference = player_difference(&first->player, &second->player);
    compare_requests(&first->player, &second->player, sentences);
    for (const Option *option = NULL; difference && (option = player_option_after(option));)
        if (option->stored == STORED_SETTING)
            add_difference(sentences, option, was, is);
    // Workers share the processor, which matters to a search by time.
    if (was->movetime && is->movetime)
        add_difference(sentences, &(Option){"jobs", OPTION_INT, .min = 1}, &first->jobs,
                       &second->jobs);
}

#include "player/info.h"

#include <math.h>

static const char *const kind_names[PLAYER_KIND_COUNT + 1] = {"uci",    "xboard", "llm",    "human",
                                                              "random", "ladder", "unknown"};

const char *player_sha256(const PlayerInfo *player) {
    return player->hashing ? g_thread_join(g_thread_ref(player->hashing)) : player->sha256;
}

PlayerInfo player_info_copy(const PlayerInfo *player) {
    PlayerInfo copy = *player;
    copy.name = g_strdup(player->name);
    copy.sha256 = g_strdup(player->sha256);
    copy.settings = player_settings_copy(&player->settings);
    json_incref(copy.parts);
    if (copy.hashing)
        g_thread_ref(copy.hashing);
    return copy;
}

void player_info_clear(PlayerInfo *player) {
    g_free(player->name);
    g_free(player->sha256);
    g_clear_pointer(&player->hashing, g_thread_unref);
    json_decref(player->parts);
    player_settings_clear(&player->settings);
}

json_t *player_info_to_json(const PlayerInfo *player) {
    json_t *stored[] = {[STORED_SETTING] = json_object(), [STORED_INCIDENTAL] = json_object()};
    // An engine is known by its hash, so that it may have another path on another machine.
    if (*player->settings.engine)
        field_set_text(stored[player_is_engine(player) ? STORED_INCIDENTAL : STORED_SETTING],
                       "engine", player->settings.engine);
    for (const Option *option = NULL; (option = player_option_after(option));)
        if (option->stored != STORED_NEVER && option_is_set(option, &player->settings))
            field_set(stored[option->stored], option->name,
                      option_to_json(option, &player->settings));
    return json_pack("{so,ss,so,ss*,ss*,ss*,sO*,so,so}", "name", value_text(player->name), "kind",
                     kind_names[player->kind], "sha256", value_text(player_sha256(player)),
                     "prompt_digest", player->prompt_digest, "extra_json_digest",
                     player->extra_json_digest, "own_name", player->own_name, "parts",
                     json_object_size(player->parts) ? player->parts : NULL, "settings",
                     stored[STORED_SETTING], "incidental", stored[STORED_INCIDENTAL]);
}

PlayerInfo player_info_from_json(const json_t *json) {
    const json_t *stored[] = {[STORED_SETTING] = json_object_get(json, "settings"),
                              [STORED_INCIDENTAL] = json_object_get(json, "incidental")};
    PlayerInfo player = {g_strdup(field_text(json, "name", "?")),
                         0,
                         g_strdup(field_text(json, "sha256", NULL)),
                         g_intern_string(field_text(json, "prompt_digest", NULL)),
                         g_intern_string(field_text(json, "extra_json_digest", NULL)),
                         g_intern_string(field_text(json, "own_name", NULL)),
                         json_incref(json_object_get(json, "parts")),
                         player_settings_none()};
    while (player.kind < PLAYER_KIND_COUNT &&
           !g_str_equal(field_text(json, "kind", ""), kind_names[player.kind]))
        player.kind++;
    const char *engine = field_text(stored[STORED_SETTING], "engine", "");
    player.settings.engine =
        g_intern_string(field_text(stored[STORED_INCIDENTAL], "engine", engine));
    for (const Option *option = NULL; (option = player_option_after(option));)
        if (option->stored != STORED_NEVER)
            option_from_json(option, json_object_get(stored[option->stored], option->name),
                             &player.settings);
    return player;
}

static bool is_among(const Option *options, const Option *option) {
    for (; options->name; options++)
        if (options == option)
            return true;
    return false;
}

bool player_uses(const PlayerInfo *player, const Option *option) {
    if (option->for_engines)
        return player_is_engine(player);
    if (is_among(xboard_options, option))
        return player->kind == PLAYER_XBOARD;
    if (player_is_replies(player) && is_among(llm_options, option))
        return g_str_equal(option->name, "api") || g_str_equal(option->name, "position-as") ||
               g_str_has_prefix(option->name, "price-");
    return player->kind == PLAYER_LLM || !is_among(llm_options, option);
}

double player_cost(const PlayerInfo *player, const Effort *used) {
    const LlmSettings *prices = &player->settings.llm;
    double price_cached = isnan(prices->price_cached) ? prices->price_in : prices->price_cached;
    // OpenAI and Anthropic both charge a quarter more for input that they write to their cache.
    double uncached = (double)(used->input_tokens - used->cached_tokens) +
                      0.25 * (double)used->cache_write_tokens;
    return (prices->price_in * uncached + price_cached * (double)used->cached_tokens +
            prices->price_out * (double)used->output_tokens) /
           1e6;
}

Spending player_spending(const PlayerInfo *player, const Effort *used) {
    return player_calls_model(player)
               ? (Spending){used->input_tokens + used->output_tokens, player_cost(player, used)}
               : (Spending){0};
}

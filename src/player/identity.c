#include "player/identity.h"

#include "base/text.h"

static bool includes(const char *const *list, const char *const *wanted) {
    for (; wanted && *wanted; wanted++)
        if (!list || !g_strv_contains(list, *wanted))
            return false;
    return true;
}

// The order of an engine's options does not matter.
static bool agree(const Option *option, const PlayerSettings *first, const PlayerSettings *second) {
    if (option->offset != offsetof(PlayerSettings, engine_options))
        return option_is_same(option, first, second);
    return includes(first->engine_options, second->engine_options) &&
           includes(second->engine_options, first->engine_options);
}

// A part that only one of them has tells nothing: an earlier release did not store it.
static const char *changed_part(const PlayerInfo *first, const PlayerInfo *second) {
    const char *name;
    json_t *was;
    json_object_foreach(first->parts, name, was) {
        json_t *is = json_object_get(second->parts, name);
        if (is && !json_equal(was, is))
            return name;
    }
    return NULL;
}

static char *program_difference(const PlayerInfo *first, const PlayerInfo *second) {
    if (g_strcmp0(player_sha256(first), player_sha256(second)) != 0)
        return g_strdup(first->kind == PLAYER_LLM
                            ? "the prompt differs (--prompt, --system or --extra-json)"
                            : "the engine binary or command differs");
    if (first->own_name && second->own_name && first->own_name != second->own_name)
        return g_strdup_printf("the engine differs (%s, then %s)", first->own_name,
                               second->own_name);
    const char *part = changed_part(first, second);
    return part ? g_strdup_printf("the %s differs", part) : NULL;
}

char *player_difference(const PlayerInfo *first, const PlayerInfo *second) {
    const PlayerSettings *before = &first->settings, *after = &second->settings;
    if (first->kind != second->kind)
        return g_strdup("the kind of player differs");
    if (!player_is_engine(first) && g_strcmp0(before->engine, after->engine) != 0)
        return g_strdup_printf("the player differs (%s, then %s)", before->engine, after->engine);
    for (const Option *option = NULL; (option = player_option_after(option));) {
        if (option->stored != STORED_SETTING || agree(option, before, after))
            continue;
        g_autofree char *was = option_excerpt(option, before), *is = option_excerpt(option, after);
        return g_strdup_printf("the setting %s differs (%s, then %s)", option->name, was, is);
    }
    return program_difference(first, second);
}

// What the user chose, such as "nodes 1000". It holds no secrets.
static char **phrases_of(const PlayerInfo *player) {
    g_autoptr(GStrvBuilder) phrases = g_strv_builder_new();
    if (player->settings.label)
        g_strv_builder_add(phrases, player->settings.label);
    for (const Option *option = NULL; (option = player_option_after(option));) {
        g_auto(GStrv) values = option_texts(option, &player->settings, "%.15g");
        for (char **value = values; option->stored == STORED_SETTING && *value; value++) {
            if (option->type == OPTION_LIST)
                g_strv_builder_add(phrases, *value);
            else
                text_list_add(phrases, "%s %s", option->name, *value);
        }
    }
    if (player->prompt_digest)
        text_list_add(phrases, "prompt #%.8s", player->prompt_digest);
    if (player->extra_json_digest)
        text_list_add(phrases, "extra-json #%.8s", player->extra_json_digest);
    return g_strv_builder_end(phrases);
}

typedef struct {
    const PlayerInfo *player;
    char **phrases;
} Described;

static void add_word(GString *words, const char *word) {
    g_autofree char *shown = text_excerpt(word, 200);
    g_string_append_printf(words, "%s%s", words->len ? ", " : "", shown);
}

static char *words_apart(const Described *own, const Described *all, guint count) {
    const PlayerInfo *player = own->player;
    g_autoptr(GHashTable) telling = g_hash_table_new(NULL, NULL);
    bool needs_path = false;
    const char *digest = NULL;
    for (const Described *other = all; other < all + count; other++) {
        if (other == own || !g_str_equal(other->player->name, player->name))
            continue;
        for (char **phrase = own->phrases; *phrase; phrase++)
            if (!g_strv_contains((const char *const *)other->phrases, *phrase))
                g_hash_table_add(telling, phrase);
        bool is_alike =
            g_strv_equal((const char *const *)own->phrases, (const char *const *)other->phrases);
        bool shares_path = !g_strcmp0(player->settings.engine, other->player->settings.engine);
        g_autofree char *difference = program_difference(player, other->player);
        needs_path |= !shares_path && (is_alike || !player_is_engine(player) ||
                                       (difference && !player->settings.label));
        const char *part = changed_part(player, other->player);
        if (shares_path && is_alike && difference)
            digest = field_text(player->parts, part ? part : "", player_sha256(player));
    }
    GString *words = g_string_new(NULL);
    for (char **phrase = own->phrases; *phrase; phrase++)
        if (g_hash_table_contains(telling, phrase))
            add_word(words, *phrase);
    if (needs_path)
        add_word(words, player->settings.engine);
    if (digest)
        g_string_append_printf(words, "%sbuild #%.8s", words->len ? ", " : "", digest);
    return g_string_free(words, FALSE);
}

char **players_tell_apart(const PlayerInfo *const *players, guint count) {
    g_autofree Described *all = g_new(Described, count);
    char **words = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++)
        all[i] = (Described){players[i], phrases_of(players[i])};
    for (guint i = 0; i < count; i++)
        words[i] = words_apart(&all[i], all, count);
    for (guint i = 0; i < count; i++)
        g_strfreev(all[i].phrases);
    return words;
}

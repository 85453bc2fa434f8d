#include "compare/leaderboard/privacy.h"

#include "base/pattern.h"
#include "base/text.h"

#define SECRET_NAME "(?:key|token|secret|auth|pass(?:word|wd)?|licen[cs]e)(?:[_-]\\w+|\\d+)?"

char *privacy_text(const char *text) {
    static Pattern secret = {"(" SECRET_NAME " *(?:=|: ) *|(?<!\\S)-[\\w-]*" SECRET_NAME " +)"
                             "(?:'[^']*'|\"[^\"]*\"|[^\\s'\"]+)|(://)[^/\\s]*(?=@)"};
    // A folder's name may have spaces, so a path goes on until another word clearly begins.
    static Pattern folders = {
        "(?:(?<![^\\s=:;,'\"/])|(?<=\\s-\\w))(?:~?/|(?:\\.\\./){2,}|[a-z]:[/\\\\]|\\\\\\\\)(?=\\S)"
        "(?:(?:(?!\\s[-/'\"~.])[^=;/\\\\])*+[/\\\\](?=[^\\s'\"]))++"};
    g_autofree char *line = text_line(text);
    GString *shown = g_string_new(line);
    pattern_replace(&secret, shown, "$1$2[hidden]");
    pattern_replace(&folders, shown, "");
    return g_string_free(shown, FALSE);
}

void privacy_apply(const char **text) {
    g_autofree char *shown = *text ? privacy_text(*text) : NULL;
    *text = g_intern_string(shown);
}

void privacy_apply_to_player(PlayerInfo *player) {
    PlayerSettings *settings = &player->settings;
    g_autofree char *name = player->name;
    player->name = privacy_text(name);
    privacy_apply(&settings->engine);
    for (const char **option = settings->engine_options; option && *option; option++) {
        static Pattern secret = {"(" SECRET_NAME " *=).*"}; // such a value may have spaces
        g_autoptr(GString) shown = g_string_new(*option);
        pattern_replace(&secret, shown, "$1[hidden]");
        *option = shown->str;
        privacy_apply(option);
    }
    for (const Option *option = NULL; (option = player_option_after(option));)
        if (option->type == OPTION_TEXT)
            privacy_apply(G_STRUCT_MEMBER_P(settings, option->offset));
}

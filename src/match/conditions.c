#include "match/conditions.h"

#include "base/text.h"
#include "match/settings.h"
#include "player/class.h"

#include <inttypes.h>
#include <math.h>

static char *joined(GStrvBuilder *parts) {
    g_auto(GStrv) list = g_strv_builder_end(parts);
    g_autofree char *text = g_strjoinv(", ", list);
    return text_excerpt(text, 300);
}

static const char *ending_for(gint64 count) {
    return count == 1 ? "" : "s";
}

static void add_engine(GStrvBuilder *parts, const PlayerSettings *settings, bool has_clock) {
    const XboardSettings *xboard = &settings->xboard;
    bool has_limit = has_clock || settings->movetime || settings->nodes;
    if (!has_limit && (xboard->tc || xboard->mps != OPTION_UNSET)) {
        text_list_add(parts, "%d moves in %s min", (int)option_or(xboard->mps, 40),
                      xboard->tc ? xboard->tc : "1");
        has_limit = true;
    }
    has_limit |= settings->depth > 0;
    if (settings->movetime || !has_limit)
        text_list_add(parts, "%" PRId64 " ms a move",
                      has_limit ? settings->movetime : PLAYER_DEFAULT_MOVETIME_MS);
    if (settings->nodes)
        text_list_add(parts, "%" PRId64 " nodes", settings->nodes);
    if (settings->depth)
        text_list_add(parts, "depth %" PRId64, settings->depth);
    if (settings->threads)
        text_list_add(parts, "%" PRId64 " thread%s", settings->threads,
                      ending_for(settings->threads));
    if (settings->hash)
        text_list_add(parts, "%" PRId64 " MB hash", settings->hash);
    for (const char **option = settings->engine_options; option && *option; option++)
        g_strv_builder_add(parts, *option);
}

char *match_player_conditions(const RunHeader *header, guint player) {
    const PlayerInfo *info = run_header_player(header, player);
    const char *clock = match_clock_of(header, player);
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    if (clock)
        g_strv_builder_add(parts, clock);
    if (player_is_engine(info))
        add_engine(parts, &info->settings, clock);
    if (info->kind == PLAYER_LLM && info->settings.llm.mode)
        text_list_add(parts, "%s mode", info->settings.llm.mode);
    if (!isnan(info->settings.random_moves))
        text_list_add(parts, "%g%% random moves", info->settings.random_moves);
    if (!isnan(info->settings.random_resign))
        text_list_add(parts, "resigns at %g%% of its moves", info->settings.random_resign);
    return joined(parts);
}

char *match_conditions(const RunHeader *header) {
    StoredMatch match = match_stored_in(header);
    const Rules *rules = &match.rules;
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    if (match.book)
        text_list_add(parts, "openings from %s", match.book);
    if (match.random_plies)
        text_list_add(parts, "%u random %s", match.random_plies,
                      match.random_plies == 1 ? "ply" : "plies");
    if (rules->max_moves)
        text_list_add(parts, "at most %d move%s", rules->max_moves, ending_for(rules->max_moves));
    if (rules->win.moves)
        text_list_add(parts, "won at %d cp for %d move%s", rules->win.score, rules->win.moves,
                      ending_for(rules->win.moves));
    if (rules->draw.moves)
        text_list_add(parts, "drawn within %d cp for %d move%s from move %d", rules->draw.score,
                      rules->draw.moves, ending_for(rules->draw.moves), MAX(1, rules->draw.from));
    return joined(parts);
}

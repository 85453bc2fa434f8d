#include "match/play/defaults.h"

#include "match/play/growth.h"

enum { GAMES = 2, SPRT_GAMES = 100000, LADDER_GAMES = 100, PRECISION_GAMES = 10000 };
// Engines without a limit: a few minutes on two cores. It is a time, so that speed counts.
enum { QUICK_GAMES = 100, QUICK_MOVETIME_MS = 20 };

typedef struct {
    const MatchSettings *settings;
    const JobOptions *options;
    bool is_quick;
} Wanted;

static bool is_quick(const MatchSettings *settings) {
    for (guint i = 0; i < settings->players->len; i++) {
        const PlayerSpec *spec = player_spec_at(settings->players, i);
        const PlayerSettings *own = &spec->info.settings;
        if (!player_is_engine(&spec->info) || limit_is_set(&spec->limit) || own->clock ||
            own->xboard.tc || own->xboard.mps != OPTION_UNSET)
            return false;
    }
    return !settings->rules.clocks[WHITE].time_ms;
}

static void set_movetime(const MatchSettings *settings, guint player, gint64 movetime_ms) {
    PlayerSpec *spec = player_spec_at(settings->players, player);
    spec->limit.movetime_ms = spec->info.settings.movetime = movetime_ms;
}

static void take_defaults(MatchSettings *settings, bool quick) {
    if (!settings->games)
        settings->games = settings->precision > 0    ? PRECISION_GAMES
                          : settings->is_ladder      ? LADDER_GAMES
                          : match_has_sprt(settings) ? SPRT_GAMES
                          : quick                    ? QUICK_GAMES
                                                     : GAMES;
    if (!settings->openings.path && match_can_repeat(settings)) {
        settings->openings.path = BOOK_BALANCED;
        settings->openings.is_built_in = true;
    }
    for (guint i = 0; quick && i < settings->players->len; i++)
        set_movetime(settings, i, QUICK_MOVETIME_MS);
}

static void recall(MatchSettings *settings, bool quick, const RunHeader *header) {
    StoredMatch stored = match_stored_in(header);
    if (!settings->games && settings->precision > 0)
        settings->games = MAX(stored.games, PRECISION_GAMES);
    if (!settings->games && !stored.precision && stored.is_ladder &&
        stored.games == PRECISION_GAMES)
        settings->games = LADDER_GAMES; // 2.0 did not store the --precision that would end it
    if (!settings->games) {
        settings->games = MAX(1, stored.games);
        settings->precision = stored.precision;
    }
    if (!settings->openings.path)
        settings->openings = stored.openings;
    if (!settings->has_random_plies)
        settings->random_plies = stored.random_plies;
    for (guint i = 0; quick && i < MIN(settings->players->len, header->players->len); i++)
        set_movetime(settings, i, run_header_player(header, i)->settings.movetime);
}

static bool can_go_on(const RunHeader *stored, const void *data) {
    const Wanted *wanted = data;
    MatchSettings trial = *wanted->settings;
    recall(&trial, wanted->is_quick, stored);
    return match_can_resume(&trial, wanted->options, stored);
}

void match_fill_in(MatchSettings *settings, JobOptions *options) {
    Wanted wanted = {settings, options, is_quick(settings)};
    g_autoptr(RunHeader) stored =
        job_to_resume(options, "match", can_go_on, &wanted, &options->path);
    if (stored)
        recall(settings, wanted.is_quick, stored);
    else
        take_defaults(settings, wanted.is_quick);
    // A file that is called like the built-in book comes before it, if the user names it.
    BookRequest *book = &settings->openings;
    book->is_built_in |= g_strcmp0(book->path, BOOK_BALANCED) == 0 &&
                         !g_file_test(book->path, G_FILE_TEST_IS_REGULAR);
    book->seed = settings->seed;
    book->wanted = (settings->games + 1) / 2;
}

#include "match/play/ladder.h"

#include "chess/fen.h"
#include "player/identity.h"
#include "player/ladder/rung.h"
#include "player/player.h"

#include <math.h>

#define REMEDY "Stockfish 12, 15.1 or 17.1 in PATH extends it, and 15.1 the furthest."
#define OTHER_RULES                                                                                \
    "The rungs were rated with other openings or rules than these, so the rating may be off by "   \
    "more than its interval."

enum { RANDOM_PLIES = 4, HASH_MIB = 4, TRIAL_DEPTH = 8 };
static const Rules rated_rules = {.max_moves = 150, .win = {800, 3}, .draw = {10, 8, 40}};

// Says whether the match then has exactly those rules.
static bool adopt_rated_rules(MatchSettings *settings) {
    Rules *rules = &settings->rules;
    if (!settings->random_plies && !settings->openings.path)
        settings->random_plies = RANDOM_PLIES;
    if (!rules->max_moves)
        rules->max_moves = rated_rules.max_moves;
    if (!rules->win.moves)
        rules->win = rated_rules.win;
    if (!rules->draw.moves)
        rules->draw = rated_rules.draw;
    return !settings->openings.path && settings->random_plies == RANDOM_PLIES &&
           rules->max_moves == rated_rules.max_moves &&
           memcmp(&rules->win, &rated_rules.win, sizeof(Adjudication)) == 0 &&
           memcmp(&rules->draw, &rated_rules.draw, sizeof(Adjudication)) == 0;
}

static PlayerSpec *stockfish_new(GError **error) {
    PlayerSettings settings = player_settings_none();
    settings.engine = "stockfish";
    settings.hash = HASH_MIB;
    settings.depth = 1;
    return player_spec_new(&settings, error);
}

// The nodes of a few searches, which change with an engine's search or evaluation.
static char *answers_of(const PlayerSpec *engine) {
    static const char *const trials[] = {
        "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 9",
        "2r2rk1/1b2qp1p/p3p1p1/1p1nN3/3P3Q/1B6/PP3PPP/2R1R1K1 b - - 0 22",
        "8/5pk1/r5p1/3R3p/P6P/6P1/5PK1/8 w - - 0 40"};
    g_autoptr(Player) player = player_new(engine);
    GString *answers = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(trials); i++) {
        Position position;
        fen_parse(trials[i], &position, NULL);
        g_autoptr(Game) game = game_new(&position);
        Request request = {game, .limit.depth = TRIAL_DEPTH, .new_game = true, .is_probe = true};
        g_autoptr(Answer) answer = player_play(player, &request, NULL);
        g_string_append_printf(answers, "%s%" G_GINT64_FORMAT, i ? " " : "",
                               answer ? answer->nodes : 0);
    }
    return g_string_free(answers, FALSE);
}

// The rungs share one program, which the first of them takes over.
static PlayerSpec *stockfish_rung(PlayerSpec *stockfish, const char *name,
                                  const PlayerSettings *wanted) {
    PlayerSpec *rung = player_spec_variant(stockfish, name);
    rung->free_prepared = g_steal_pointer(&stockfish->free_prepared);
    rung->limit = (Limit){.nodes = wanted->nodes, .depth = (int)wanted->depth};
    rung->info.settings.nodes = wanted->nodes;
    rung->info.settings.depth = wanted->depth;
    rung->info.settings.random_moves = wanted->random_moves;
    rung->info.settings.elo = wanted->elo;
    return rung;
}

static void add_rungs(GPtrArray *players) {
    g_autoptr(GError) absent = NULL;
    g_autoptr(PlayerSpec) stockfish = stockfish_new(&absent);
    g_autofree char *answers = stockfish ? answers_of(stockfish) : NULL;
    for (guint i = 0; i < rungs_all()->len; i++) {
        const Rung *rung = &g_array_index(rungs_all(), Rung, i);
        g_autofree char *by_elo = g_strdup_printf(RUNG_PREFIX "%d", rung->elo);
        PlayerSettings settings = player_settings_none();
        settings.elo = rung->elo;
        if (!*rung->answers) {
            settings.engine = by_elo;
            g_ptr_array_add(players, player_spec_new(&settings, NULL));
        } else if (stockfish && g_str_equal(rung->answers, answers)) {
            settings.nodes = rung->skill.nodes;
            g_ptr_array_add(players, stockfish_rung(stockfish, rung->name, &settings));
        }
    }
    const PlayerInfo *top = &player_spec_at(players, players->len - 1)->info;
    if (!player_is_engine(top))
        g_message("The ladder ends at %.0f Elo. " REMEDY, top->settings.elo);
}

static bool add_stored_rungs(MatchSettings *settings, const RunHeader *stored, GError **error) {
    g_autoptr(PlayerSpec) stockfish = NULL;
    for (guint i = 1; i < stored->players->len; i++) {
        const PlayerInfo *was = run_header_player(stored, i);
        // A file must not choose a program to start.
        PlayerKind kind = player_kind_named(was->settings.engine);
        bool is_built_in = kind == PLAYER_RANDOM || kind == PLAYER_RUNG;
        if (!is_built_in && !stockfish && !(stockfish = stockfish_new(error)))
            return false;
        PlayerSpec *rung = is_built_in ? player_spec_new(&was->settings, error)
                                       : stockfish_rung(stockfish, was->name, &was->settings);
        if (!rung)
            return false;
        g_free(rung->info.name);
        rung->info.name = g_strdup(was->name);
        g_ptr_array_add(settings->players, rung);
    }
    g_autoptr(GStrvBuilder) notes = g_strv_builder_new();
    for (guint i = 0; match_stored_note(stored, i); i++)
        g_strv_builder_add(notes, match_stored_note(stored, i));
    settings->notes = g_strv_builder_end(notes);
    return true;
}

static bool is_same_climb(const RunHeader *stored, const void *data) {
    const MatchSettings *settings = data;
    StoredMatch match = match_stored_in(stored);
    if (!match.is_ladder || match.seed != settings->seed || stored->players->len < 3)
        return false;
    g_autofree char *difference = player_difference(run_header_player(stored, 0),
                                                    &player_spec_at(settings->players, 0)->info);
    return !difference;
}

bool ladder_set_up(MatchSettings *settings, const JobOptions *options, GError **error) {
    player_spec_at(settings->players, 0)->info.settings.elo = NAN; // even a rung is rated anew
    bool has_rated_rules = adopt_rated_rules(settings);
    g_autoptr(RunHeader) stored = job_to_resume(options, "match", is_same_climb, settings, NULL);
    if (stored && match_stored_in(stored).is_ladder && stored->players->len >= 3)
        return add_stored_rungs(settings, stored, error);
    if (!has_rated_rules) {
        settings->notes = g_strdupv((char *[]){OTHER_RULES, NULL});
        g_message(OTHER_RULES);
    }
    add_rungs(settings->players);
    return true;
}

double ladder_top(const RunHeader *header) {
    for (guint i = 1; i < header->players->len; i++)
        if (run_header_player(header, i)->kind == PLAYER_RUNG)
            return run_header_player(header, header->players->len - 1)->settings.elo;
    return INFINITY;
}

void ladder_bound(MatchSummary *summary, double top) {
    for (guint i = 0; summary->scale == SCALE_LADDER && i < summary->ranking->len; i++) {
        MatchPlayer *player = summary->ranking->pdata[i];
        Interval *rating = &player->rating;
        if (player->is_fixed || !(rating->value > top && rating->low > top - Z_95 * LADDER_ERROR))
            continue;
        *rating = (Interval){.value = INFINITY, .low = fmin(rating->low, top), .high = INFINITY};
        g_ptr_array_add(summary->notes,
                        g_strdup_printf("%s is above the ladder, which ended at %.0f Elo. " REMEDY
                                        " Beyond that, play an engine of known --elo.",
                                        player->name, top));
    }
}

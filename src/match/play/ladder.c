#include "match/play/ladder.h"

#include "chess/fen.h"
#include "os/command.h"
#include "player/ladder/rung.h"
#include "player/player.h"

#include <math.h>

#define STOCKFISH "stockfish"
#define MEASURED_VERSIONS "Stockfish 12, 15.1 or 17.1"

enum { RANDOM_PLIES = 4, HASH_MIB = 4, TRIAL_DEPTH = 8 };
static const Rules rated_rules = {.max_moves = 150, .win = {800, 3}, .draw = {10, 8, 40}};

static bool adopt_rated_rules(MatchSettings *settings, GError **error) {
    Rules *rules = &settings->rules;
    const char *own = settings->openings.path      ? "--openings"
                      : settings->has_random_plies ? "--random-plies"
                      : rules->max_moves           ? "--max-moves"
                      : rules->win.moves           ? "--adjudicate-win"
                      : rules->draw.moves          ? "--adjudicate-draw"
                                                   : NULL;
    if (own)
        return refuse(error, ERROR_INPUT,
                      "%s does not go with --ladder, whose Elo holds only under its own rules. For "
                      "other rules, play one rung, such as -e " RUNG_PREFIX "1500",
                      own);
    settings->random_plies = RANDOM_PLIES;
    rules->max_moves = rated_rules.max_moves;
    rules->win = rated_rules.win;
    rules->draw = rated_rules.draw;
    return true;
}

static PlayerSpec *stockfish_new(GError **error) {
    PlayerSettings settings = player_settings_none();
    settings.engine = STOCKFISH;
    settings.hash = HASH_MIB;
    settings.depth = 1;
    return player_spec_new(&settings, error);
}

// The nodes of a few searches. Any change to an engine's search or evaluation changes them.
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

static void add_built_in(GPtrArray *players, const Rung *rung) {
    g_autofree char *text = g_strdup_printf(RUNG_PREFIX "%d", rung->elo);
    PlayerSettings settings = player_settings_none();
    settings.engine = g_intern_string(text);
    g_ptr_array_add(players, player_spec_new(&settings, NULL));
}

// The first such rung takes over the program, and the later ones share it.
static void add_stockfish(GPtrArray *players, const Rung *rung, PlayerSpec **stockfish) {
    PlayerSpec *spec = player_spec_variant(
        *stockfish ? *stockfish : player_spec_at(players, players->len - 1), rung->name);
    g_autoptr(PlayerSpec) original = g_steal_pointer(stockfish);
    if (original)
        spec->free_prepared = g_steal_pointer(&original->free_prepared);
    spec->limit = (Limit){.nodes = rung->skill.nodes};
    spec->info.settings.nodes = rung->skill.nodes;
    spec->info.settings.depth = 0;
    spec->info.settings.elo = rung->elo;
    g_ptr_array_add(players, spec);
}

static void add_rungs(GPtrArray *players) {
    g_auto(GStrv) command = command_words(STOCKFISH, NULL);
    g_autoptr(PlayerSpec) stockfish = command ? stockfish_new(NULL) : NULL;
    g_autofree char *answers = stockfish ? answers_of(stockfish) : NULL;
    for (guint i = 0; i < rungs_all()->len; i++) {
        const Rung *rung = &g_array_index(rungs_all(), Rung, i);
        if (!*rung->answers)
            add_built_in(players, rung);
        else if (g_strcmp0(rung->answers, answers) == 0)
            add_stockfish(players, rung, &stockfish);
    }
    const PlayerInfo *top = &player_spec_at(players, players->len - 1)->info;
    if (!player_is_engine(top))
        g_message("The ladder ends at %.0f Elo. For a stronger player, put " MEASURED_VERSIONS
                  " in PATH as " STOCKFISH ".",
                  top->settings.elo);
}

bool ladder_set_up(MatchSettings *settings, GError **error) {
    if (!adopt_rated_rules(settings, error))
        return false;
    player_spec_at(settings->players, 0)->info.settings.elo = NAN; // even a rung is rated anew
    add_rungs(settings->players);
    return true;
}

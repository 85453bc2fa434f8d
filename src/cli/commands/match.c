// sts_rating match: games between any players.
#include "match/play/match.h"
#include "chess/pgn/reader.h"
#include "cli/inputs.h"
#include "cli/options/arguments.h"
#include "cli/options/sprt.h"
#include "cli/players.h"
#include "cli/status.h"
#include "match/play/ladder.h"
#include "match/read/sources.h"

#include <math.h>

enum { MAX_PLAYERS = 256 };

typedef struct {
    Arguments shared;
    MatchSettings settings;
    gint64 opening_plies;
    SprtArguments sprt;
    bool sprt_gate;
} MatchArguments;

static bool parse_adjudication(const char *text, Adjudication *rule, bool is_draw, GError **error) {
    double numbers[3] = {0};
    bool valid = option_read_numbers(text, numbers, is_draw ? 3 : 2) >= 2 && numbers[1] >= 1 &&
                 (is_draw || numbers[0] >= 1);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        valid &= numbers[i] >= 0 && numbers[i] <= SCORE_MATE && numbers[i] == floor(numbers[i]);
    if (!valid)
        return refuse(error, ERROR_INPUT, "--adjudicate-%s takes whole numbers, like %s, not '%s'",
                      is_draw ? "draw" : "win", is_draw ? "10,8,40" : "600,4", text);
    *rule = (Adjudication){(int)numbers[0], (int)numbers[1], (int)numbers[2]};
    return true;
}

static bool parse_win(const char *text, void *rule, GError **error) {
    return parse_adjudication(text, rule, false, error);
}

static bool parse_draw(const char *text, void *rule, GError **error) {
    return parse_adjudication(text, rule, true, error);
}

#define FIELD(field) OPTION_FIELD(MatchArguments, field)

static const Option match_options[] = {
    {"games", FIELD(settings.games), "N", "games for each pairing [see below]", 1, 1e8,
     .heading = "Games and opponents"},
    {"ladder", FIELD(settings.is_ladder), NULL, "rate one player against built-in opponents"},
    {"precision", FIELD(settings.precision), "ELO", "stop the ladder when its games leave +/-ELO",
     10, 1000, .needs = "ladder"},
    {"round-robin", FIELD(settings.round_robin), NULL,
     "all play all [the first plays each other one]"},
    {"openings", FIELD(settings.openings.path), "FILE",
     "an EPD or PGN book, played both ways; the usual choice [balanced]", .file = FILE_READ,
     .heading = "Openings"},
    {"opening-plies", FIELD(opening_plies), "N", "take at most N plies of each PGN game [all]", 0,
     PGN_MAX_PLIES, .needs = "openings"},
    {"shuffle", FIELD(settings.openings.shuffle), NULL, "take the openings in random order",
     .needs = "openings"},
    {"skip-bad", FIELD(settings.openings.skip_bad), NULL, "leave out unusable openings",
     .serves = "openings"},
    {"random-plies", FIELD(settings.random_plies), "N",
     "N random plies, after --openings or in place of a book", 0, 1000, "0"},
    {"clock-margin", FIELD(settings.rules.margin_ms), "MS", "how far a move may overstep the clock",
     0, 1e9, "50", .needs = "clock", .heading = "Ending a game"},
    {"max-moves", FIELD(settings.rules.max_moves), "N", "a draw after N moves each [no cap]", 1,
     1e4},
    {"adjudicate-win", FIELD(settings.rules.win), "CP,MOVES",
     "a win when both scores stay beyond CP", .parse = parse_win},
    {"adjudicate-draw", FIELD(settings.rules.draw), "CP,MOVES[,FROM]",
     "a draw when both stay within CP", .parse = parse_draw},
    SPRT_OPTIONS(MatchArguments, "stop when the first's lead shows as ELO0 or ELO1; tests a patch"),
    {"sprt-gate", FIELD(sprt_gate), NULL, "exit with 1 unless ELO1 is accepted", .needs = "sprt",
     .heading = GATE_HEADING},
    PGN_OPTION("add the games to a PGN file"),
    CSV_OPTION("write a row for each game"),
    HTML_OPTION,
    {0},
};

static bool check_ladder(const MatchArguments *own, GError **error) {
    const Arguments *shared = &own->shared;
    if (shared->players->len != 1)
        return refuse(error, ERROR_INPUT,
                      "--ladder rates one player and brings the opponents: give exactly one -e");
    const char *clash = own->settings.round_robin                  ? "--round-robin"
                        : match_has_sprt(&own->settings)           ? "--sprt"
                        : shared->job.shard.count > 1              ? "--shard"
                        : !isnan(arguments_player(shared, 0)->elo) ? "--elo"
                                                                   : NULL;
    return !clash || refuse(error, ERROR_INPUT, "%s does not go with --ladder", clash);
}

static bool check_usage(const MatchArguments *own, GError **error) {
    const GArray *players = own->shared.players;
    if (own->settings.is_ladder)
        return check_ladder(own, error);
    if (match_has_sprt(&own->settings) && players->len != 2)
        return refuse(error, ERROR_INPUT, "--sprt compares two players: give exactly two -e");
    guint anchors = 0;
    for (guint i = 0; i < players->len; i++)
        anchors += !isnan(arguments_player(&own->shared, i)->elo);
    return anchors == 0 || anchors < players->len ||
           refuse(error, ERROR_INPUT,
                  "every player has an --elo, so none is left to rate: put --elo after the -e of "
                  "each opponent whose rating you know");
}

static Status run(Arguments *arguments, GError **error) {
    MatchArguments *own = (MatchArguments *)arguments;
    MatchSettings *settings = &own->settings;
    if (!sprt_arguments_plan(&own->sprt, &settings->sprt, error) || !check_usage(own, error) ||
        !match_share_clock(arguments->players, error))
        return STATUS_OF_ERROR;
    settings->has_random_plies =
        arguments_given_among(arguments, (const char *[]){"random-plies", NULL});
    settings->openings.max_plies = (guint)option_or(own->opening_plies, PGN_MAX_PLIES);
    settings->seed = arguments->seed;
    g_autoptr(GPtrArray) players = settings->players =
        players_named(arguments, settings->is_ladder ? 1 : 2, MAX_PLAYERS, error);
    if (!players || !players_check_limits(arguments, players, error) ||
        (settings->is_ladder && !ladder_set_up(settings, &arguments->job, error)))
        return STATUS_OF_ERROR;
    g_autoptr(JobResult) job = match_run(settings, &arguments->job, error);
    g_clear_pointer(&settings->notes, g_strfreev);
    g_autoptr(MatchSummary) summary = job ? match_summary_read(job->path, error) : NULL;
    return conclude_match(arguments, summary, job, own->sprt_gate, error);
}

const Command match_command = {
    .name = "match",
    .summary = "Play games between engines, language models and people",
    .usage = "-e PLAYER (-e PLAYER... | --ladder) [OPTIONS]",
    .examples =
        "sts_rating match -e ./new -e ./old\n"
        "sts_rating match --nodes 1000 -e stockfish -e glaurung --games 100\n"
        "sts_rating match -e ./new -e ./old --clock 10+0.1 --sprt 0,10\n"
        "sts_rating match --ladder -e ./engine --movetime 100 --games 100\n"
        "sts_rating match --clock 10+0.1 --games 100 --openings balanced -e ./new -e ./old --elo "
        "2400\n"
        "sts_rating match -e ./new --clock 10 -e ./old --clock 1 --games 100 --random-plies 4\n"
        "sts_rating match -e llm:ollama/llama3 -e stockfish --option 'Skill Level=0' --pgn g.pgn\n",
    .common = "engine games clock movetime sprt ladder pgn resume",
    .notes =
        "Engines with no limit play each other 100 games at 20 ms a move; other pairings play 2.\n"
        "--ladder plays 100 games, --precision at most 10000, and --sprt at most 100000.\n"
        "A player's option before the first -e is for all players; after an -e, for that one.\n",
    .options = {match_options, seed_options, job_options, budget_options, json_options},
    .size = sizeof(MatchArguments),
    .player_use = TAKES_ANY_PLAYER,
    .plays_games = true,
    .run = run,
};

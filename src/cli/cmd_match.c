// sts_rating match: games between any players.
#include "cli/page_output.h"
#include "cli/report_games.h"
#include "cli/shared.h"

#include "chess/pgn.h"
#include "run/match.h"

#include <math.h>

enum { MAX_PLAYERS = 256, DEFAULT_GAMES = 2, DEFAULT_SPRT_GAMES = 100000, DEFAULT_MARGIN_MS = 50 };

static const Option match_options[] = {
    {"games", OPTION_INTEGER, "N", "games for each pairing [2; with --sprt 100000]", 1, 1e8},
    {"round-robin", OPTION_FLAG, NULL, "all play all [the first plays each other one]"},
    {"openings", OPTION_TEXT, "FILE", "EPD or PGN openings, each played with both colours"},
    {"opening-plies", OPTION_INTEGER, "N", "take at most N plies of each PGN game [all]", 0,
     PGN_MAX_PLIES},
    {"shuffle", OPTION_FLAG, NULL, "take the openings in random order"},
    {"skip-bad", OPTION_FLAG, NULL, "leave out unusable openings"},
    {"random-plies", OPTION_INTEGER, "N", "add N random plies to each opening [0]", 0, 1000},
    {"clock", OPTION_TEXT, "TIME", "[MOVES/]SECONDS[+INCREMENT] for each side"},
    {"clock-margin", OPTION_INTEGER, "MS", "how far a move may overstep the clock [50]", 0, 1e9},
    {"max-moves", OPTION_INTEGER, "N", "a draw after N moves each [no cap]", 1, 1e4},
    {"adjudicate-win", OPTION_TEXT, "CP,MOVES", "a win when both scores stay beyond CP"},
    {"adjudicate-draw", OPTION_TEXT, "CP,MOVES[,FROM]", "a draw when both stay within CP"},
    {"sprt", OPTION_TEXT, "ELO0,ELO1", "stop once the first's lead is shown to be one"},
    {"sprt-alpha", OPTION_REAL, "P", "the chance of wrongly accepting ELO1 [0.05]", 1e-6, 0.49},
    {"sprt-beta", OPTION_REAL, "P", "the chance of wrongly accepting ELO0 [0.05]", 1e-6, 0.49},
    {"sprt-gate", OPTION_FLAG, NULL, "exit with 1 unless ELO1 is accepted"},
    {"pgn", OPTION_TEXT, "FILE", "write the games as PGN"},
    {"csv", OPTION_TEXT, "FILE", "write a row for each game"},
    HTML_OPTION,
    {0},
};

// How many numbers the comma-separated text holds; 0 if there are over `most`, or anything else.
static guint read_numbers(const char *text, double *numbers, guint most) {
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    guint count = g_strv_length(parts);
    for (guint i = 0; i < count; i++) {
        char *end;
        double number = g_ascii_strtod(g_strstrip(parts[i]), &end);
        if (i == most || end == parts[i] || *end || !isfinite(number))
            return 0;
        numbers[i] = number;
    }
    return count;
}

// Reads CP,MOVES, and FROM where `from` is not NULL.
static bool read_adjudication(const json_t *options, const char *name, int *score, int *moves,
                              int *from, GError **error) {
    const char *text = field_text(options, name, NULL);
    double numbers[3] = {0};
    if (!text)
        return true;
    bool valid = read_numbers(text, numbers, from ? 3 : 2) >= 2 && numbers[1] >= 1 &&
                 (from || numbers[0] >= 1);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        valid &= numbers[i] >= 0 && numbers[i] <= SCORE_MATE && numbers[i] == floor(numbers[i]);
    if (!valid)
        return refuse(error, ERROR_INPUT, "--%s takes whole numbers, like %s, not '%s'", name,
                      from ? "10,8,40" : "600,4", text);
    *score = (int)numbers[0];
    *moves = (int)numbers[1];
    if (from)
        *from = (int)numbers[2];
    return true;
}

static bool read_rules(const json_t *options, Rules *rules, GError **error) {
    const char *clock = field_text(options, "clock", NULL);
    rules->margin_ms = clock ? field_int(options, "clock-margin", DEFAULT_MARGIN_MS) : 0;
    rules->max_moves = (int)field_int(options, "max-moves", 0);
    return (!clock || rules_set_clock(rules, clock, error)) &&
           read_adjudication(options, "adjudicate-win", &rules->win_score, &rules->win_moves, NULL,
                             error) &&
           read_adjudication(options, "adjudicate-draw", &rules->draw_score, &rules->draw_moves,
                             &rules->draw_after, error);
}

static bool read_sprt(const Arguments *arguments, SprtPlan *plan, GError **error) {
    const char *text = field_text(arguments->options, "sprt", "");
    double elos[2] = {0};
    guint count = read_numbers(text, elos, 2);
    *plan = (SprtPlan){elos[0], elos[1], field_real(arguments->options, "sprt-alpha", 0.05),
                       field_real(arguments->options, "sprt-beta", 0.05)};
    if (count != 2 || !sprt_plan_is_valid(plan))
        return refuse(error, ERROR_INPUT,
                      "--sprt takes two rising Elo differences within ±%d, like 0,10, not '%s'",
                      SPRT_MAX_ELO, text);
    return json_array_size(arguments->players) == 2 ||
           refuse(error, ERROR_INPUT, "--sprt compares two players: give exactly two -e");
}

static bool check_companions(const json_t *options, GError **error) {
    static const char *const needs[][2] = {{"opening-plies", "openings"}, {"shuffle", "openings"},
                                           {"clock-margin", "clock"},     {"sprt-alpha", "sprt"},
                                           {"sprt-beta", "sprt"},         {"sprt-gate", "sprt"}};
    for (size_t i = 0; i < G_N_ELEMENTS(needs); i++)
        if (field_has(options, needs[i][0]) && !field_has(options, needs[i][1]))
            return refuse(error, ERROR_INPUT, "--%s needs --%s", needs[i][0], needs[i][1]);
    return true;
}

static Book *load_book(const json_t *options, const Match *match, GError **error) {
    BookRequest request = {.path = field_text(options, "openings", NULL),
                           .wanted = (match->games + 1) / 2,
                           .max_plies = (guint)field_int(options, "opening-plies", PGN_MAX_PLIES),
                           .shuffle = field_flag(options, "shuffle"),
                           .seed = match->seed,
                           .skip_bad = field_flag(options, "skip-bad")};
    return book_load(&request, error);
}

// Repeated games would count as independent, and make the interval too narrow.
static bool check_variety(const Match *match, GError **error) {
    guint steady = 0;
    for (guint i = 0; i < match->players->len; i++) {
        const PlayerSpec *spec = match->players->pdata[i];
        steady += !g_str_equal(player_spec_kind(spec), "random") &&
                  !g_str_equal(player_spec_kind(spec), "human") &&
                  !field_has(spec->settings, "random-moves");
    }
    guint distinct = 2 * book_size(match->book);
    if (steady < 2 || match->random_plies || match->games <= distinct)
        return true;
    if (match->sprt && distinct == 2)
        return refuse(error, ERROR_INPUT,
                      "--sprt would judge the same two games again and again; "
                      "add --random-plies 4 or --openings");
    g_warning("openings repeat after %u games, and so may whole games; vary them with "
              "--random-plies 4 or more --openings",
              distinct);
    return true;
}

static Status finish(const Arguments *arguments, const JobResult *result, GError **error) {
    g_autoptr(MatchSummary) summary = report_games_summary(arguments, result->path, error);
    Status status = shared_job_status(result, summary && summary->fault_count > 0);
    if (!summary)
        return STATUS_OF_ERROR;
    bool fails_gate =
        field_flag(arguments->options, "sprt-gate") && summary->sprt->verdict != SPRT_ACCEPTS_H1;
    return status == STATUS_DONE && fails_gate ? STATUS_GATE_FAILED : status;
}

static Status run(const Arguments *arguments, GError **error) {
    const json_t *given = arguments->options;
    SprtPlan sprt;
    bool tests = field_has(given, "sprt");
    Match match = {
        .round_robin = field_flag(given, "round-robin"),
        .games = (guint)field_int(given, "games", tests ? DEFAULT_SPRT_GAMES : DEFAULT_GAMES),
        .random_plies = (guint)field_int(given, "random-plies", 0),
        .seed = shared_seed(arguments),
        .sprt = tests ? &sprt : NULL,
    };
    JobOptions options;
    if (!check_companions(given, error) || !read_rules(given, &match.rules, error) ||
        (tests && !read_sprt(arguments, &sprt, error)) ||
        !shared_job_options(arguments, &options, error))
        return STATUS_OF_ERROR;
    g_autoptr(Book) book = load_book(given, &match, error);
    g_autoptr(GPtrArray) players = book ? shared_players(arguments, 2, MAX_PLAYERS, error) : NULL;
    if (!players)
        return STATUS_OF_ERROR;
    match.book = book;
    match.players = players;
    g_autoptr(JobResult) result =
        check_variety(&match, error) ? match_run(&match, &options, error) : NULL;
    return result ? finish(arguments, result, error) : STATUS_OF_ERROR;
}

const Command match_command = {
    .name = "match",
    .summary = "Play games between engines, language models and people",
    .usage = "-e PLAYER -e PLAYER [-e PLAYER...] [OPTIONS]",
    .examples =
        "sts_rating match --nodes 1000 -e stockfish -e glaurung --games 100 --random-plies 4\n"
        "sts_rating match -e ./new -e ./old --clock 10+0.1 --openings book.epd --sprt 0,10\n"
        "sts_rating match -e llm:ollama/llama3 -e stockfish --option 'Skill Level=0' --pgn g.pgn\n",
    .tables = {match_options, seed_options, job_options, budget_options, json_options},
    .player_use = TAKES_ANY_PLAYER,
    .run = run,
};

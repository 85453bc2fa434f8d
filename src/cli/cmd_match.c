// sts_rating match: games between any players.
#include "chess/pgn.h"
#include "cli/shared.h"
#include "cli/show.h"
#include "cli/status.h"
#include "match/match.h"

#include <math.h>

enum { MAX_PLAYERS = 256, DEFAULT_GAMES = 2, DEFAULT_SPRT_GAMES = 100000 };

typedef struct {
    Arguments shared;
    MatchSettings settings;
    BookRequest book;
    gint64 opening_plies;
    bool sprt_gate;
} MatchArguments;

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

static bool parse_adjudication(const char *text, Adjudication *rule, bool is_draw, GError **error) {
    double numbers[3] = {0};
    bool valid = read_numbers(text, numbers, is_draw ? 3 : 2) >= 2 && numbers[1] >= 1 &&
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

static bool parse_sprt(const char *text, void *field, GError **error) {
    SprtPlan *plan = field;
    double elos[2] = {0};
    guint count = read_numbers(text, elos, 2);
    plan->elo0 = elos[0];
    plan->elo1 = elos[1];
    return (count == 2 && sprt_plan_is_valid(plan)) ||
           refuse(error, ERROR_INPUT,
                  "--sprt takes two rising Elo differences within ±%d, like 0,10, not '%s'",
                  SPRT_MAX_ELO, text);
}

#define FIELD(field) OPTION_FIELD(MatchArguments, field)

static const Option match_options[] = {
    {"games", FIELD(settings.games), "N", "games for each pairing [2; with --sprt 100000]", 1, 1e8},
    {"round-robin", FIELD(settings.round_robin), NULL,
     "all play all [the first plays each other one]"},
    {"openings", FIELD(book.path), "FILE", "EPD or PGN openings, each played with both colours",
     .file = FILE_READ},
    {"opening-plies", FIELD(opening_plies), "N", "take at most N plies of each PGN game [all]", 0,
     PGN_MAX_PLIES, .needs = "openings"},
    {"shuffle", FIELD(book.shuffle), NULL, "take the openings in random order",
     .needs = "openings"},
    {"skip-bad", FIELD(book.skip_bad), NULL, "leave out unusable openings", .serves = "openings"},
    {"random-plies", FIELD(settings.random_plies), "N", "add N random plies to each opening", 0,
     1000, "0"},
    {"clock-margin", FIELD(settings.rules.margin_ms), "MS", "how far a move may overstep the clock",
     0, 1e9, "50", .needs = "clock"},
    {"max-moves", FIELD(settings.rules.max_moves), "N", "a draw after N moves each [no cap]", 1,
     1e4},
    {"adjudicate-win", FIELD(settings.rules.win), "CP,MOVES",
     "a win when both scores stay beyond CP", .parse = parse_win},
    {"adjudicate-draw", FIELD(settings.rules.draw), "CP,MOVES[,FROM]",
     "a draw when both stay within CP", .parse = parse_draw},
    {"sprt", FIELD(settings.sprt), "ELO0,ELO1", "stop when the first's lead shows as ELO0 or ELO1",
     .parse = parse_sprt},
    {"sprt-alpha", FIELD(settings.sprt.alpha), "P", "the chance of wrongly accepting ELO1", 1e-6,
     0.49, "0.05", .needs = "sprt"},
    {"sprt-beta", FIELD(settings.sprt.beta), "P", "the chance of wrongly accepting ELO0", 1e-6,
     0.49, "0.05", .needs = "sprt"},
    {"sprt-gate", FIELD(sprt_gate), NULL, "exit with 1 unless ELO1 is accepted", .needs = "sprt"},
    PGN_OPTION("write the games as PGN"),
    CSV_OPTION("write a row for each game"),
    HTML_OPTION,
    {0},
};

static Status conclude(const MatchArguments *own, const JobResult *job, GError **error) {
    g_autoptr(MatchSummary) summary = match_summary_read(job->path, error);
    bool is_shown = summary && show_match(&own->shared, summary, error);
    Status status = status_of_job(job, summary && summary->fault_count > 0);
    if (!is_shown)
        return STATUS_OF_ERROR;
    bool fails_gate = own->sprt_gate && summary->sprt->verdict != SPRT_ACCEPTS_H1;
    return status == STATUS_DONE && fails_gate ? STATUS_GATE_FAILED : status;
}

static Status run(Arguments *arguments, GError **error) {
    MatchArguments *own = (MatchArguments *)arguments;
    MatchSettings *settings = &own->settings;
    if (match_has_sprt(settings) && arguments->players->len != 2)
        return refuse_usage(error, "--sprt compares two players: give exactly two -e");
    if (!match_share_clock(arguments->players, error))
        return STATUS_OF_ERROR;
    if (!settings->games)
        settings->games = match_has_sprt(settings) ? DEFAULT_SPRT_GAMES : DEFAULT_GAMES;
    settings->seed = own->book.seed = arguments->seed;
    own->book.wanted = (settings->games + 1) / 2;
    own->book.max_plies = (guint)option_or(own->opening_plies, PGN_MAX_PLIES);
    g_autoptr(Book) book = book_load(&own->book, error);
    g_autoptr(GPtrArray) players = book ? shared_players(arguments, 2, MAX_PLAYERS, error) : NULL;
    settings->book = book;
    settings->players = players;
    g_autoptr(JobResult) job = players ? match_run(settings, &arguments->job, error) : NULL;
    return job ? conclude(own, job, error) : STATUS_OF_ERROR;
}

const Command match_command = {
    .name = "match",
    .summary = "Play games between engines, language models and people",
    .usage = "-e PLAYER -e PLAYER [-e PLAYER...] [OPTIONS]",
    .examples =
        "sts_rating match --nodes 1000 -e stockfish -e glaurung --games 100 --random-plies 4\n"
        "sts_rating match -e ./new -e ./old --clock 10+0.1 --openings book.epd --sprt 0,10\n"
        "sts_rating match -e ./new --clock 10 -e ./old --clock 1 --games 100 --random-plies 4\n"
        "sts_rating match -e llm:ollama/llama3 -e stockfish --option 'Skill Level=0' --pgn g.pgn\n",
    .options = {match_options, seed_options, job_options, budget_options, json_options},
    .size = sizeof(MatchArguments),
    .player_use = TAKES_ANY_PLAYER,
    .plays_games = true,
    .run = run,
};

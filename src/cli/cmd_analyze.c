#include "chess/fen.h"
#include "chess/moves.h"
#include "cli/analysis_output.h"
#include "cli/shared.h"
#include "run/analyze.h"
#include "suite/item_json.h"

enum { DEFAULT_MULTIPV = 10, DEFAULT_DEPTH = 20, DEFAULT_HASH_MB = 128 };

static const Option analyze_options[] = {
    {"epd", OPTION_TEXT, "FEN", "one position, instead of -f"},
    {"multipv", OPTION_INTEGER, "N", "moves to score in each position [10]", 1, MOVES_MAX},
    {"csv-dir", OPTION_TEXT, "DIR", "also write a CSV file for each position"},
    {"username", OPTION_TEXT, "NAME", "the end of those files' names [user]"},
    {"move-time-sec", OPTION_REAL, "SECONDS", "time for each position, whatever --depth says",
     0.001, 1e6},
    {"engine-option", OPTION_LIST, "A=1,B=2", "several --option at once"},
    {0},
};

// Gives the flags and defaults of the original analyze.py their meaning.
static void translate_settings(const Arguments *arguments, json_t *settings) {
    if (field_has(arguments->options, "move-time-sec")) {
        double seconds = field_real(arguments->options, "move-time-sec", 0);
        field_set_int(settings, "movetime", (gint64)(1000 * seconds + 0.5));
        json_object_del(settings, "depth");
    }
    if (!field_has(settings, "movetime") && !field_has(settings, "nodes"))
        field_set_int(settings, "depth", field_int(settings, "depth", DEFAULT_DEPTH));
    field_set_int(settings, "hash", field_int(settings, "hash", DEFAULT_HASH_MB));
    g_auto(GStrv) lists = shared_list(arguments, "engine-option");
    g_autofree char *joined = g_strjoinv(",", lists);
    g_auto(GStrv) assignments = g_strsplit(joined, ",", -1);
    for (char **assignment = assignments; *assignment; assignment++) {
        if (!field_has(settings, "option"))
            field_set(settings, "option", json_array());
        if (*g_strstrip(*assignment))
            json_array_append_new(json_object_get(settings, "option"), value_text(*assignment));
    }
}

static Suite *suite_of_one(const char *text, GError **error) {
    SuiteItem item = {.line = 1};
    if (!fen_read(&text, &item.position, NULL, error))
        return NULL;
    if (!moves_exist(&item.position))
        return refuse_null(error, ERROR_INPUT, "the position has no legal move to analyse");
    Suite *suite = suite_from_header(NULL);
    g_free(suite->digest);
    suite->digest =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, fen_format(&item.position).text, -1);
    suite->total = 1;
    item.id = g_strdup("position");
    g_array_append_val(suite->items, item);
    return suite;
}

static Suite *positions_to_analyze(const Arguments *arguments, GError **error) {
    const char *fen = field_text(arguments->options, "epd", NULL);
    if (!fen == !field_has(arguments->options, "file"))
        return refuse_null(error, ERROR_INPUT, "give either -f SUITE or --epd FEN");
    return fen ? suite_of_one(fen, error) : shared_positions(arguments, error);
}

static Status run(const Arguments *arguments, GError **error) {
    JobOptions options;
    if (!shared_job_options(arguments, &options, error))
        return STATUS_OF_ERROR;
    if (json_array_size(arguments->players) > 0)
        translate_settings(arguments, json_array_get(arguments->players, 0));
    g_autoptr(Suite) suite = positions_to_analyze(arguments, error);
    g_autoptr(GPtrArray) players = suite ? shared_players(arguments, 1, 1, error) : NULL;
    if (!players)
        return STATUS_OF_ERROR;
    int multipv = (int)field_int(arguments->options, "multipv", DEFAULT_MULTIPV);
    guint faults;
    g_autoptr(JobResult) result =
        analyze_run(suite, players->pdata[0], multipv, &options, &faults, error);
    if (!result || !analysis_output(arguments, result->path, error))
        return STATUS_OF_ERROR;
    return shared_job_status(result, faults > 0);
}

const Command analyze_command = {
    .name = "analyze",
    .summary = "Score the best moves of each position, for build (default: --depth 20 -h 128)",
    .usage = "(-f SUITE | --epd FEN) -e ENGINE [OPTIONS]",
    .examples = "sts_rating analyze -f sts-v3 -e stockfish --nodes 2000000 --out deep.jsonl\n"
                "sts_rating analyze --epd '4k3/8/8/8/8/8/4P3/4K3 w - -' -e stockfish --multipv 3\n",
    .tables = {suite_options, analyze_options, selection_options, seed_options, job_options,
               json_options},
    .player_use = TAKES_ENGINE,
    .run = run,
};

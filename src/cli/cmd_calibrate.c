// sts_rating calibrate: fits the curve that turns a suite's results into Elo.
#include "cli/paths.h"
#include "cli/rating_output.h"
#include "cli/shared.h"
#include "os/file.h"
#include "os/output.h"
#include "report/ladder_report.h"

static const Option calibrate_options[] = {
    {"games", OPTION_LIST, "FILE", "a match's run file or a CSV of games; repeatable"},
    {"ratings", OPTION_TEXT, "FILE", "a CSV of known ratings: name,elo[,error,family]"},
    {"families", OPTION_TEXT, "FILE", "a CSV of related players: name,family"},
    {"output", OPTION_TEXT, "FILE", "write the calibration, for --calibration", .letter = 'o'},
    {"csv", OPTION_TEXT, "FILE", "write each player's Elo and scores"},
    {0},
};

static bool add_run(const Arguments *arguments, const char *path, Ladder *ladder, Roster *roster,
                    GError **error) {
    g_autoptr(RunReader) reader = run_reader_open(path, error);
    if (!reader)
        return false;
    const json_t *header = run_reader_header(reader);
    if (g_str_equal(field_text(header, "kind", ""), "match"))
        return roster_read_games(roster, path, error);
    for (guint i = 0; i < MAX(1, json_array_size(json_object_get(header, "players"))); i++) {
        g_autoptr(Summary) summary = rating_load(arguments, path, i, error);
        if (!summary)
            return false;
        if (!ladder_add_run(ladder, summary, error)) {
            g_prefix_error(error, "%s: ", path);
            return false;
        }
    }
    return true;
}

static bool read_inputs(const Arguments *arguments, Ladder *ladder, Roster *roster,
                        GError **error) {
    const char *ratings = field_text(arguments->options, "ratings", NULL);
    const char *families = field_text(arguments->options, "families", NULL);
    if (!arguments->operands[0])
        return refuse(error, ERROR_INPUT, "name the players' runs: calibrate RUN... --games FILE");
    if ((ratings && !roster_read_ratings(roster, ratings, error)) ||
        (families && !roster_read_families(roster, families, error)))
        return false;
    g_auto(GStrv) games = shared_list(arguments, "games");
    for (char **path = games; *path; path++)
        if (!roster_read_games(roster, *path, error))
            return false;
    for (char **path = arguments->operands; *path; path++)
        if (!add_run(arguments, *path, ladder, roster, error))
            return false;
    return ratings || roster->games > 0 ||
           refuse(error, ERROR_INPUT,
                  "the players' strength is unknown; add --games FILE or --ratings FILE");
}

// A slip could count a file's games twice.
static bool check_distinct(const Arguments *arguments, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) games = shared_list(arguments, "games");
    char **lists[] = {games, arguments->operands};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (char **path = lists[i]; *path; path++)
            if (!g_hash_table_add(seen, file_identity(*path)))
                return refuse(error, ERROR_INPUT, "%s is named twice; name each file once", *path);
    return true;
}

static bool write_calibration(FILE *stream, const void *calibration, G_GNUC_UNUSED GError **error) {
    g_autoptr(json_t) json = calibration_to_json(calibration);
    json_dumpf(json, stream, JSON_INDENT(1) | JSON_REAL_PRECISION(6));
    fputc('\n', stream);
    return true;
}

static Status run(const Arguments *arguments, GError **error) {
    const char *output = field_text(arguments->options, "output", NULL);
    const char *csv = field_text(arguments->options, "csv", NULL);
    g_autoptr(Ladder) ladder = ladder_new();
    g_autoptr(Roster) roster = roster_new();
    if (!check_distinct(arguments, error) || !read_inputs(arguments, ladder, roster, error) ||
        !ladder_rate(ladder, roster, error))
        return STATUS_OF_ERROR;
    g_autoptr(LadderFit) fit = ladder_fit(ladder, error);
    if (!fit || (output && !output_write(output, write_calibration, ladder->calibration, error)) ||
        (csv && !output_write(csv, ladder_write_csv, fit, error)))
        return STATUS_OF_ERROR;
    if (field_flag(arguments->options, "json"))
        shared_print_json(ladder_to_json(fit));
    else
        ladder_print_text(stdout, fit);
    return STATUS_DONE;
}

const Command calibrate_command = {
    .name = "calibrate",
    .summary = "Fit a curve from a suite's results to Elo",
    .usage = "RUN... (--games FILE | --ratings FILE) [-o FILE] [OPTIONS]",
    .examples = "sts_rating calibrate runs/*.jsonl --games match.jsonl -o mine.json\n"
                "sts_rating calibrate runs/*.jsonl --ratings known.csv -o mine.json\n"
                "sts_rating -f mine.epd -e ./my-engine --calibration mine.json\n",
    .tables = {calibrate_options, suite_options, json_options},
    .takes_operands = true,
    .run = run,
};

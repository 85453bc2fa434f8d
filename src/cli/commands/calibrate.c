// sts_rating calibrate: fits the curve that turns a suite's results into Elo.
#include "cli/inputs.h"
#include "cli/show.h"
#include "job/reader.h"
#include "match/read/games.h"
#include "os/file.h"
#include "rating/calibrate/ccrl.h"
#include "render/rating/calibration.h"

typedef struct {
    Arguments shared;
    const char **games;
    const char *ratings, *families;
    bool ccrl;
} CalibrateArguments;

#define FIELD(field) OPTION_FIELD(CalibrateArguments, field)

static const Option calibrate_options[] = {
    {"games", FIELD(games), "FILE", "a match's run file or a CSV of games; repeatable",
     .file = FILE_READ},
    {"ratings", FIELD(ratings), "FILE", "a CSV of known ratings: name,elo[,error,family]",
     .file = FILE_READ},
    {"families", FIELD(families), "FILE", "a CSV of related players: name,family",
     .file = FILE_READ, .heading = "The fit"},
    {"ccrl", FIELD(ccrl), NULL, "show the fit behind `rate --ccrl`; takes no runs"},
    OUTPUT_OPTION("write the calibration, for --calibration"),
    CSV_OPTION("write each player's Elo and scores"),
    {0},
};

static bool add_game(const GameRow *row, void *list, GError **error) {
    return row->evidence != GAME_COUNTS ||
           rating_list_add_games(list, row->names, 1,
                                 result_half_points(row->played->result, WHITE) / 2.0, error);
}

// Files of single games are read together, so that a game in several of them counts once.
static bool read_games(RatingList *list, const char *path, GStrvBuilder *singles, GError **error) {
    // Telling the kinds apart takes a first look, which would use up a pipe.
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return refuse(error, ERROR_INPUT, "%s is not a plain file; save the games to one", path);
    if (!run_file_detect(path) && rating_list_detect_totals(path))
        return rating_list_read_totals(list, path, error);
    g_strv_builder_add(singles, path);
    return true;
}

static bool is_match(const char *path) {
    g_autoptr(RunHeader) header = run_file_header(path);
    return header && run_header_is(header, "match");
}

static bool read_inputs(const CalibrateArguments *own, Panel *panel, RatingList *list,
                        GError **error) {
    g_auto(Rescoring) scoring = {0};
    if (!inputs_rescoring(&own->shared, &scoring, error) ||
        (own->ratings && !rating_list_read_ratings(list, own->ratings, error)) ||
        (own->families && !rating_list_read_families(list, own->families, error)))
        return false;
    g_autoptr(GStrvBuilder) singles = g_strv_builder_new();
    for (const char **path = own->games; path && *path; path++)
        if (!read_games(list, *path, singles, error))
            return false;
    for (char **path = own->shared.operands; *path; path++)
        if (is_match(*path) ? !read_games(list, *path, singles, error)
                            : !panel_add_file(panel, *path, scoring.suite, error))
            return false;
    g_auto(GStrv) paths = g_strv_builder_end(singles);
    if (!games_read((const char *const *)paths, add_game, list, error))
        return false;
    return own->ratings || list->games > 0 ||
           refuse(error, ERROR_INPUT,
                  "the players' strength is unknown; add --games FILE or --ratings FILE");
}

// A slip could count a file's games twice.
static bool check_distinct(const CalibrateArguments *own, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char **lists[] = {own->games, (const char **)own->shared.operands};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const char **path = lists[i]; path && *path; path++)
            if (!g_hash_table_add(seen, file_identity(*path)))
                return refuse(error, ERROR_INPUT, "%s is named twice; name each file once", *path);
    return true;
}

static PanelFit *fit_runs(const CalibrateArguments *own, Panel *panel, GError **error) {
    if (!own->shared.operands[0])
        return refuse_null(error, ERROR_INPUT,
                           "name the players' runs: calibrate RUN... --games FILE");
    g_autoptr(RatingList) list = rating_list_new();
    return check_distinct(own, error) && read_inputs(own, panel, list, error) &&
                   panel_rate(panel, list, error)
               ? panel_fit(panel, panel->has_values ? &value_predictors : &suite_predictors, error)
               : NULL;
}

static Status run(Arguments *arguments, GError **error) {
    const CalibrateArguments *own = (CalibrateArguments *)arguments;
    if (own->ccrl && (arguments->operands[0] || own->games || own->ratings || own->families ||
                      arguments->suites))
        return refuse_usage(error,
                            "--ccrl shows the built-in fit: give it only --json, --csv or -o");
    g_autoptr(Panel) panel = panel_new();
    g_autoptr(PanelFit) fit = own->ccrl ? ccrl_fit(panel, error) : fit_runs(own, panel, error);
    if (!fit || !show_file(arguments->output, calibration_write, panel->calibration, error) ||
        !show_file(arguments->csv, panel_write_csv, fit, error))
        return STATUS_OF_ERROR;
    if (arguments->json)
        show_json(panel_to_json(fit));
    else
        panel_print_text(stdout, fit);
    return STATUS_DONE;
}

const Command calibrate_command = {
    .name = "calibrate",
    .summary = "Fit a curve from a suite's results to Elo",
    .usage = "RUN... (--games FILE | --ratings FILE) [-o FILE] [OPTIONS]",
    .examples = "sts_rating calibrate runs/*.jsonl --games match.jsonl -o mine.json\n"
                "sts_rating calibrate runs/*.jsonl --ratings known.csv -o mine.json\n"
                "sts_rating -f mine.epd -e ./my-engine --calibration mine.json\n",
    .common = "games ratings output",
    .notes = "Use --ratings if the players' Elo is known, and --games to work it out.\n",
    .options = {calibrate_options, suite_options, json_options},
    .size = sizeof(CalibrateArguments),
    .operands = &input_files,
    .run = run,
};

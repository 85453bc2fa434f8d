// The options that several commands have, and the suite and calibration that they name.
#pragma once

#include "cli/command.h"
#include "rating/summary/run_files.h"

extern const Option suite_options[];     // -f, --maxpoint, --skip-bad
extern const Option selection_options[]; // --limit, --filter
extern const Option seed_options[];      // --seed
extern const Option job_options[];       // -j, --out, --resume, --shard
extern const Option budget_options[];    // --max-cost, --max-total-tokens, --requests-per-minute
extern const Option asking_options[];    // --epochs, --dry-run
extern const Option json_options[];      // --json
extern const Option rating_options[];    // --csv, --html, --calibration, --fail-under

// Single options that commands list among their own.
// clang-format off
#define HTML_OPTION                                                                                \
    {"html", SHARED_FIELD(html), "FILE", "also write the report as a web page",                    \
     .heading = OUTPUT_HEADING, .yields_to = {"transcript", "dry-run"}, .file = FILE_REPLACED,     \
     .reports = OF_SCORES | OF_MATCH | OF_REVIEW}
#define CALIBRATION_OPTION                                                                         \
    {"calibration", SHARED_FIELD(calibration), "FILE",                                             \
     "estimate Elo with this file from calibrate; for a suite of your own",                        \
     .heading = RATING_HEADING, .file = FILE_READ, .reports = OF_SCORES}
#define OUTPUT_OPTION(help)                                                                        \
    {"output", SHARED_FIELD(output), "FILE", help, .letter = 'o', .file = FILE_REPLACED}
#define CSV_OPTION(help)                                                                           \
    {"csv", SHARED_FIELD(csv), "FILE", help, .heading = OUTPUT_HEADING,                            \
     .yields_to = {"transcript", "dry-run"}, .file = FILE_REPLACED,                                \
     .reports = OF_RATING | OF_LEADERBOARD | OF_MATCH}
#define FAIL_ON_REGRESSION_OPTION                                                                  \
    {"fail-on-regression", SHARED_FIELD(fail_on_regression), NULL,                                 \
     "exit with 1 when the second is worse or has a new defect", .heading = GATE_HEADING,          \
     .reports = OF_COMPARISON}
#define FILTER_OPTION                                                                              \
    {"filter", SHARED_FIELD(selection.filter), "REGEX",                                            \
     "only positions whose id matches; use it to look at one theme",                               \
     .heading = POSITIONS_HEADING, .yields_to = {"epd"}, .reports = OF_SCORES | OF_SUITES}
#define FROM_GAMES_OPTION                                                                          \
    {"from-games", SHARED_FIELD(games), "FILE",                                                    \
     "a few positions from each game of a PGN or run file; repeatable", .file = FILE_READ,         \
     .heading = POSITIONS_HEADING}
#define BLUNDERS_OPTION                                                                            \
    {"blunders", SHARED_FIELD(blunders), "FILE", "write a review's blunders as EPD",               \
     .heading = OUTPUT_HEADING, .file = FILE_REPLACED, .reports = OF_REVIEW}
#define WORK_FOLDER_OPTIONS                                                                        \
    {"jobs", SHARED_FIELD(job.jobs), "N", "workers at once [what the machine allows]", 1,          \
     JOB_MAX_WORKERS, .letter = 'j', .heading = RUN_HEADING},                                      \
    {"out", SHARED_FIELD(job.path), "DIR", "the work folder [the output's name with .work]",       \
     .file = FILE_RUN, .in_folder = "step-*"},                                                     \
    {"resume", SHARED_FIELD(job.resume), NULL, "go on with the work folder"}
#define MARKDOWN_OPTION(help)                                                                      \
    {"markdown", SHARED_FIELD(markdown), "FILE", help, .heading = OUTPUT_HEADING,                  \
     .file = FILE_REPLACED, .reports = OF_COMPARISON | OF_LEADERBOARD | OF_HISTORY}
#define PGN_OPTION(help)                                                                           \
    {"pgn", SHARED_FIELD(pgn), "FILE", help, .heading = OUTPUT_HEADING, .file = FILE_APPENDED,     \
     .reports = OF_MATCH | OF_COMPARISON}
#define FINDINGS_OPTIONS                                                                           \
    {"findings", SHARED_FIELD(findings), "FILE",                                                   \
     "write the clearest positions of each finding as EPD", .heading = OUTPUT_HEADING,             \
     .yields_to = {"transcript", "dry-run"}, .file = FILE_REPLACED,                                \
     .reports = OF_RATING | OF_COMPARISON},                                                        \
    {"fail-on", SHARED_FIELD(fail_on), "FINDING",                                                  \
     "exit with 1 on that finding, such as king-safety or colour-symmetry",                        \
     .heading = GATE_HEADING, .yields_to = {"transcript", "dry-run"},                              \
     .reports = OF_RATING | OF_COMPARISON}
// clang-format on

// The suite that -f or --from-games gives, or the built-in one, after --limit and --filter.
Suite *inputs_suite(const Arguments *arguments, GError **error);
// For an engine that was given no limit, or no hash.
void inputs_default_effort(PlayerSettings *engine, int depth, int hash_mb);
// For a Command's `complete`: the effort of an engine that values moves, and --out beside -o.
void inputs_default_analyst(Arguments *arguments);
void inputs_default_work_folder(Arguments *arguments);

// These two load what -f and --calibration name. For a new run, which always has a suite.
bool inputs_scoring(const Arguments *arguments, Rescoring *scoring, GError **error);
// For stored runs, which -f scores again.
bool inputs_rescoring(const Arguments *arguments, Rescoring *scoring, GError **error);
void scoring_clear(Rescoring *scoring);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rescoring, scoring_clear)

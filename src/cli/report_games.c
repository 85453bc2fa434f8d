#include "cli/report_games.h"

#include "base/csv_writer.h"
#include "cli/page_output.h"
#include "cli/shared.h"
#include "os/output.h"
#include "report/match_json.h"
#include "report/match_text.h"
#include "store/games_csv.h"

typedef struct {
    const char *source;
    guint games_left; // those of the summary: none that ended after an SPRT's verdict
    bool as_csv;
    FILE *stream;
} Export;

static bool export_game(const GameRow *row, void *data, G_GNUC_UNUSED GError **error) {
    Export *export = data;
    if (export->games_left == 0)
        return true;
    export->games_left--;
    if (export->as_csv) {
        games_csv_write_row(export->stream, row);
    } else {
        g_autofree char *pgn = game_row_pgn(row, true);
        fputs(pgn, export->stream);
    }
    return true;
}

static bool write_games(FILE *stream, const void *data, GError **error) {
    Export *export = (Export *)data;
    export->stream = stream;
    if (export->as_csv)
        games_csv_write_header(stream);
    return games_read(export->source, export_game, export, error);
}

static bool export_games(const Arguments *arguments, const char *option, Export export,
                         GError **error) {
    const char *target = field_text(arguments->options, option, NULL);
    return !target || output_write(target, write_games, &export, error);
}

MatchSummary *report_games_summary(const Arguments *arguments, const char *path, GError **error) {
    g_autoptr(MatchSummary) summary = match_summary_read(path, error);
    if (!summary)
        return NULL;
    if (summary->after_verdict)
        g_message("Left out, because they come after the SPRT's verdict: %u of the games played",
                  summary->after_verdict);
    g_autoptr(json_t) report = match_json(summary);
    if (field_flag(arguments->options, "json"))
        shared_print_json(json_incref(report));
    else
        match_text(stdout, summary);
    fflush(stdout);
    bool exported = page_output(arguments, "match", report, error) &&
                    export_games(arguments, "pgn", (Export){path, summary->games, false}, error) &&
                    export_games(arguments, "csv", (Export){path, summary->games, true}, error);
    return exported ? g_steal_pointer(&summary) : NULL;
}

Status report_games(const Arguments *arguments, const char *path, GError **error) {
    g_autoptr(MatchSummary) summary = report_games_summary(arguments, path, error);
    return summary ? STATUS_DONE : STATUS_OF_ERROR;
}

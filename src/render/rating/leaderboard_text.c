// A leaderboard as plain text and as Markdown, which have the same tables.
#include "render/rating/leaderboard.h"

#include "base/text.h"
#include "render/common/grid.h"
#include "render/common/interval.h"
#include "suite/catalogue.h"

#include <inttypes.h>
#include <math.h>

enum { NAME_LENGTH = 60, MAX_THEME_COLUMNS = 30 };

static void add_player(Grid *grid, const RankedRun *run) {
    g_autofree char *name = text_excerpt(run->summary->run->player.name, NAME_LENGTH);
    grid_cell(grid, "%u", run->rank);
    const char *build = run->summary->build;
    grid_cell(grid, build ? "%s (%s)" : "%s", name, build);
}

static void add_elo(Grid *grid, const Summary *summary, bool on_ccrl) {
    grid_elo(grid, summary_is_extrapolated(summary) ? "*" : "",
             summary_estimate(summary, on_ccrl).elo);
}

static void add_games(Grid *grid, const RankedRun *run) {
    grid_elo(grid, "", ranked_run_games_elo(run));
    grid_cell(grid, run->games ? "%" PRIu64 : "-",
              run->games ? standing_games(&run->games->rated->all) : 0);
}

static void add_puzzle_rating(Grid *grid, Interval rating) {
    if (isinf(rating.value))
        grid_cell(grid, "%s", elo_range(rating, false).text);
    else
        grid_cell(grid, isnan(rating.value) ? "-" : "%ld", lround(rating.value));
}

static Grid *ranking_grid(const Ranking *ranking) {
    Grid *grid = grid_new((const char *[]){" Rank", "Player", NULL});
    if (ranking->has_ccrl) {
        grid_column(grid, " CCRL");
        grid_column(grid, " 90%% interval");
    }
    if (ranking->has_elo) {
        grid_column(grid, " Elo");
        grid_column(grid, " 95%% interval");
    }
    if (ranking->has_games) {
        grid_column(grid, " Elo by games");
        grid_column(grid, " 95%% interval");
        grid_column(grid, " Games");
    }
    if (ranking->has_puzzle_ratings)
        grid_column(grid, " Puzzle rating");
    grid_column(grid, " %s", score_title(&ranking_run(ranking, 0)->summary->score));
    grid_column(grid, " 95%% interval");
    if (ranking->suite->has_values)
        grid_column(grid, " Blunders");
    grid_column(grid, " Positions");
    for (guint i = 0; i < ranking->runs->len; i++) {
        const Summary *summary = ranking_run(ranking, i)->summary;
        const Score *score = &summary->score;
        add_player(grid, ranking_run(ranking, i));
        if (ranking->has_ccrl)
            add_elo(grid, summary, true);
        if (ranking->has_elo)
            add_elo(grid, summary, false);
        if (ranking->has_games)
            add_games(grid, ranking_run(ranking, i));
        if (ranking->has_puzzle_ratings)
            add_puzzle_rating(grid, summary->puzzle_rating);
        grid_percent(grid, score->headline);
        if (score->has_values)
            grid_cell(grid, "%.1f%%", 100 * share_value(&score->blunders));
        grid_cell(grid, "%s%u", summary->is_complete ? "" : "(incomplete) ", score->positions);
    }
    return grid;
}

static void add_dollars(Grid *grid, double amount) {
    grid_cell(grid, isnan(amount) ? "-" : "$%.4f", amount);
}

static void print_models(FILE *stream, const Ranking *ranking, bool as_markdown) {
    g_autoptr(Grid) grid = grid_new(
        (const char *[]){" Rank", "Model", " Legal at first", " Illegal replies", " Tokens in",
                         " Tokens out", " Cost", " For 1,000 positions", NULL});
    bool has_retries = false;
    for (guint i = 0; i < ranking->runs->len; i++)
        has_retries |= summary_gains_by_retries(ranking_run(ranking, i)->summary);
    if (has_retries)
        grid_column(grid, ranking->suite->has_values ? " Loss after retries" : " After retries");
    for (guint i = 0; i < ranking->runs->len; i++) {
        const RankedRun *run = ranking_run(ranking, i);
        const RunEffort *effort = &run->summary->effort;
        if (!ranked_run_is_model(run))
            continue;
        add_player(grid, run);
        grid_cell(grid, "%.1f%%", effort->first_try_legal_percent);
        grid_cell(grid, "%.1f%%", effort->illegal_percent);
        grid_cell(grid, "%" G_GINT64_FORMAT, effort->total.input_tokens);
        grid_cell(grid, "%" G_GINT64_FORMAT, effort->total.output_tokens);
        add_dollars(grid, effort->cost);
        add_dollars(grid, effort->cost_per_1000);
        if (has_retries)
            grid_cell(grid, "%.1f%%", summary_after_retries(run->summary));
    }
    grid_print_apart(stream, grid, as_markdown);
}

// The heat of a cell, in fifths of the points.
static const char *shade(double percent) {
    static const char *const shades[] = {"·", "░", "▒", "▓", "█"};
    return shades[(int)CLAMP(percent / 20, 0, 4)];
}

static Grid *heat_grid(const Ranking *ranking) {
    Grid *grid = grid_new((const char *[]){" Rank", "Score by theme", NULL});
    const GArray *shown = ranking->heat_themes;
    for (guint i = 0; i < shown->len; i++)
        grid_column(grid, " %u", i + 1);
    for (guint i = 0; i < ranking->runs->len; i++) {
        const GArray *themes = ranking_run(ranking, i)->summary->themes;
        add_player(grid, ranking_run(ranking, i));
        for (guint j = 0; j < shown->len; j++) {
            double percent =
                round(group_at(themes, g_array_index(shown, guint, j))->score.percent.value);
            grid_cell(grid, "%.0f%s", percent, shade(percent));
        }
    }
    return grid;
}

static void print_heat_map(FILE *stream, const Ranking *ranking, bool as_markdown) {
    const GArray *shown = ranking->heat_themes;
    if (shown->len == 0 || shown->len > MAX_THEME_COLUMNS)
        return;
    g_autoptr(Grid) grid = heat_grid(ranking);
    grid_print_apart(stream, grid, as_markdown);
    fputc('\n', stream);
    for (guint i = 0; i < shown->len; i++) {
        fprintf(stream, "%*u", as_markdown ? 0 : 3, i + 1);
        grid_print_line(stream, ". ",
                        group_at(ranking->themes, g_array_index(shown, guint, i))->theme.title,
                        as_markdown);
    }
}

static void print_landmarks(FILE *stream, const Ranking *ranking, bool as_markdown) {
    bool has_loss = !g_strcmp0(ranking->suite->published_as, DEFAULT_SUITE);
    g_autoptr(Grid) grid = grid_new(
        (const char *[]){"Nearest landmarks", " Elo by games", has_loss ? " Loss" : NULL, NULL});
    for (guint i = 0; i < ranking->landmarks->len; i++) {
        const Landmark *landmark = ranking->landmarks->pdata[i];
        grid_cell(grid, "%s", landmark->name);
        grid_cell(grid, "%.0f", landmark->elo);
        if (has_loss)
            grid_cell(grid, "%.1f%%", landmark->loss);
    }
    grid_print_apart(stream, grid, as_markdown);
    fputs("\nThe scale is a ladder of games between engines; no Elo here is a human rating.\n",
          stream);
}

// An indented command is code in Markdown, whatever it holds.
static void print_setups(FILE *stream, const Ranking *ranking, bool as_markdown) {
    g_autoptr(Grid) grid =
        grid_new((const char *[]){" Rank", "What was run", "Date", " Seed", "Conditions", NULL});
    for (guint i = 0; i < ranking->runs->len; i++) {
        const RankedRun *run = ranking_run(ranking, i);
        add_player(grid, run);
        grid_cell(grid, "%s", run->setup.date);
        grid_cell(grid, "%" PRIu64, run->summary->run->plan.seed);
        grid_cell(grid, "%s", run->setup.conditions);
    }
    grid_print_apart(stream, grid, as_markdown);
    grid_print_line(stream, "\nThe suite's digest: ", ranking->suite->digest, as_markdown);
    fputs("\nTo reproduce the rows, in their order:\n\n", stream);
    for (guint i = 0; i < ranking->runs->len; i++) {
        const GPtrArray *commands = ranking_run(ranking, i)->setup.commands;
        for (guint j = 0; j < commands->len; j++)
            fprintf(stream, "    %s\n", (const char *)commands->pdata[j]);
    }
    if (ranking->rescoring)
        fprintf(stream, "    %s\n", ranking->rescoring);
}

static void print_rankings(FILE *stream, const GPtrArray *rankings, bool as_markdown) {
    for (guint i = 0; i < rankings->len; i++) {
        const Ranking *ranking = rankings->pdata[i];
        fputs(i ? "\n" : "", stream);
        grid_print_line(stream, as_markdown ? "## Leaderboard on " : "Leaderboard on ",
                        ranking->suite->name, as_markdown);
        g_autoptr(Grid) grid = ranking_grid(ranking);
        grid_print_apart(stream, grid, as_markdown);
        for (char **note = ranking->notes; *note; note++)
            grid_print_line(stream,
                            as_markdown || note == ranking->notes ? "\nNote: " : "Note: ", *note,
                            as_markdown);
        if (ranking->has_models)
            print_models(stream, ranking, as_markdown);
        if (ranking->landmarks->len)
            print_landmarks(stream, ranking, as_markdown);
        print_heat_map(stream, ranking, as_markdown);
        print_setups(stream, ranking, as_markdown);
    }
}

void leaderboard_print_text(FILE *stream, const GPtrArray *rankings) {
    print_rankings(stream, rankings, false);
}

bool leaderboard_write_markdown(FILE *stream, const void *rankings, G_GNUC_UNUSED GError **error) {
    print_rankings(stream, rankings, true);
    return true;
}

#include "render/rating/calibration.h"

#include "render/common/grid.h"

#include <math.h>

static void add_elo(Grid *grid, double elo) {
    grid_cell(grid, isnan(elo) ? "-" : "%ld", lround(elo));
}

static void print_players(FILE *stream, const PanelFit *fit) {
    bool by_loss = fit->panel->has_values;
    g_autoptr(Grid) grid = grid_new((const char *[]){"Player", "Family", " Games", " Elo", " 95%",
                                                     by_loss ? " Loss(%)" : " Score(%)",
                                                     " Left out", " Classic", NULL});
    for (guint i = fit->panel->players->len; i-- > 0;) {
        const PanelPlayer *player = panel_player(fit->panel, i);
        grid_cell(grid, "%s", player->name);
        grid_cell(grid, "%s", player->family);
        grid_cell(grid, "%.0f", player->games);
        add_elo(grid, player->rated.elo);
        grid_cell(grid, "±%.0f", Z_95 * player->rated.error);
        double level = player->rated.measures[MEASURE_SCORE];
        grid_cell(grid, "%.1f", 100 * (by_loss ? 1 - level : level));
        add_elo(grid, fit->left_out[i].elo);
        add_elo(grid, player->classic_rating);
    }
    grid_print_apart(stream, grid, false);
}

static void print_predictors(FILE *stream, const PanelFit *fit) {
    g_autoptr(Grid) grid = grid_new((const char *[]){"Predictor", " Mean error", NULL});
    for (guint i = 0; i < fit->predictors->count; i++) {
        const Predictor *predictor = &fit->predictors->list[i];
        if (isnan(fit->predictor_errors[i]))
            continue;
        grid_cell(grid, "%s%s", predictor->name, predictor == fit->predictor ? " (kept)" : "");
        add_elo(grid, fit->predictor_errors[i]);
    }
    grid_print_apart(stream, grid, false);
}

static void print_families(FILE *stream, const PanelFit *fit) {
    g_autoptr(Grid) grid =
        grid_new((const char *[]){"Family left out", " Players", " Mean error", " Worst", " Inside",
                                  " Classic", "Predictor chosen without it", NULL});
    for (guint i = 0; i <= fit->panel->families; i++) {
        const Accuracy *accuracy = i < fit->panel->families ? &fit->families[i] : &fit->all;
        grid_cell(grid, "%s", accuracy->family ? accuracy->family : "ALL");
        grid_cell(grid, "%u", accuracy->players);
        add_elo(grid, accuracy->mean);
        add_elo(grid, accuracy->worst);
        grid_cell(grid, "%u", accuracy->inside);
        add_elo(grid, accuracy->classic_mean);
        grid_cell(grid, "%s", accuracy->predictor ? accuracy->predictor : "");
    }
    grid_print_apart(stream, grid, false);
}

void panel_print_text(FILE *stream, const PanelFit *fit) {
    static const char *const zero_points[] = {
        [ZERO_BY_RATINGS] = "that of the given ratings",
        [ZERO_BY_CLASSIC] = "players with 50-75% on v3 agree on average with the classic rating",
        [ZERO_AT_WEAKEST] = "the weakest player has 0; --ratings sets another zero",
    };
    const Panel *panel = fit->panel;
    const Accuracy *all = &fit->all;
    fprintf(stream, "Calibration of %s: %u players, %u families, %.0f games\nScale: %s\n",
            panel->calibration->suite_name, all->players, panel->families, panel->games,
            zero_points[panel->zero]);
    print_players(stream, fit);
    print_predictors(stream, fit);
    print_families(stream, fit);
    fprintf(stream,
            "\nOn left-out families: mean error %.0f Elo, worst %.0f; %u of %u inside their %d%% "
            "interval\n",
            all->mean, all->worst, all->inside, all->players,
            fit->predictor->curve.coverage == COVERAGE_90 ? 90 : 95);
    if (!isnan(all->classic_mean))
        fprintf(stream,
                "The classic formula: mean error %.0f Elo (%.0f at its best offset), worst %.0f\n",
                all->classic_mean, all->shifted_classic_mean, all->classic_worst);
}

#include "player/ladder/rung.h"

#include "base/csv/file.h"
#include "base/seed.h"

#include <math.h>

// How far beyond the ends of the ladder a wish may lie.
enum { REACH = 150 };

typedef enum {
    NAME,
    ELO,
    NODES,
    NOISE,
    OVERSIGHT,
    LAPSES,
    FINISHES,
    RANDOM_RESIGN,
    ANSWERS
} Column;

static const CsvLayout layout = {(const char *[]){"name", "elo", "nodes", "noise", "oversight",
                                                  "lapses", "finishes", "random-resign", "answers",
                                                  NULL},
                                 1 << NAME | 1 << ELO};

static int whole(const CsvRow *row, Column column) {
    return (int)g_ascii_strtoll(csv_cell(row, column), NULL, 10);
}

static bool add_rung(const CsvRow *row, void *rungs, G_GNUC_UNUSED GError **error) {
    g_autofree char *by_elo = g_strconcat(RUNG_PREFIX, csv_cell(row, ELO), NULL);
    Rung rung = {g_intern_string(whole(row, NOISE) ? by_elo : csv_cell(row, NAME)),
                 whole(row, ELO),
                 {whole(row, NODES), whole(row, NOISE), whole(row, OVERSIGHT), whole(row, LAPSES),
                  whole(row, FINISHES)},
                 csv_value(row, RANDOM_RESIGN),
                 g_intern_string(csv_cell(row, ANSWERS))};
    g_array_append_val(rungs, rung);
    return true;
}

static void *read_rungs(G_GNUC_UNUSED void *data) {
    GArray *rungs = g_array_new(FALSE, FALSE, sizeof(Rung));
    csv_resource_read("epd/calibration/rungs.csv", &layout, add_rung, rungs);
    return rungs;
}

const GArray *rungs_all(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, read_rungs, NULL);
}

static Rung *nearest_rung(const char *text, GError **error) {
    Rung *rung = &g_array_index(rungs_all(), Rung, 0), *top = rung;
    while (!*top[1].answers)
        top++;
    gint64 elo;
    if (!g_ascii_string_to_signed(text + strlen(RUNG_PREFIX), 10, rung->elo - REACH,
                                  top->elo + REACH, &elo, NULL))
        return refuse_null(error, ERROR_INPUT,
                           "-e %s: the built-in rungs go from %d to %d Elo; name one as in "
                           "-e " RUNG_PREFIX "1500",
                           text, rung->elo, top->elo);
    while (rung < top && rung[1].elo - elo < elo - rung->elo)
        rung++;
    return rung;
}

// The settings come to name the rung itself, so that all ways to ask for it are one player.
static bool prepare(PlayerSpec *spec, GError **error) {
    PlayerSettings *settings = &spec->info.settings;
    Rung *rung = spec->prepared = nearest_rung(settings->engine, error);
    if (!rung)
        return false;
    if (isnan(settings->elo) && isnan(settings->random_moves) && isnan(settings->random_resign))
        settings->elo = rung->elo;
    if (isnan(settings->random_resign))
        settings->random_resign = rung->random_resign;
    spec->info.name = g_strdup(rung->name);
    settings->engine = rung->skill.nodes ? rung->name : "random";
    spec->class = rung->skill.nodes ? &rung_class : &random_class;
    spec->info.kind = spec->class->kind;
    return true;
}

// It gives no score, so its games are never adjudicated: it may throw away any position.
static Answer *play(G_GNUC_UNUSED void *state, const PlayerSpec *spec, const Request *request,
                    G_GNUC_UNUSED GError **error) {
    const Rung *rung = spec->prepared;
    guint64 seed = seed_derive(request->seed, game_plies(request->game));
    return answer_new(OUTCOME_MOVE, search_move(request->game, rung->skill, seed));
}

const PlayerClass rung_class = {PLAYER_RUNG, prepare, .play = play};

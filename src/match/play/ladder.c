#include "match/play/ladder.h"

#include "base/csv/file.h"
#include "base/text.h"
#include "os/command.h"
#include "player/player.h"

#include <math.h>

#define RUNGS "epd/calibration/rungs.csv"
#define RATED_ENGINE "Stockfish 15.1"

enum { RANDOM_PLIES = 4, HASH_MIB = 4 };
static const Rules rated_rules = {.max_moves = 150, .win = {800, 3}, .draw = {10, 8, 40}};

typedef enum { NAME, ELO, DEPTH, NODES, RANDOM_MOVES, RANDOM_RESIGN } Column;

static const CsvLayout layout = {
    (const char *[]){"name", "elo", "depth", "nodes", "random-moves", "random-resign", NULL},
    1 << NAME | 1 << ELO};

typedef struct {
    GPtrArray *players;
    const PlayerSpec *stockfish; // the first rung that runs it, which the later ones share
    char *stockfish_name;
} Loader;

static PlayerSpec *rung_new(Loader *loader, const char *name, const Limit *limit, GError **error) {
    bool searches = limit_is_set(limit);
    if (searches && loader->stockfish)
        return player_spec_variant(loader->stockfish, name);
    PlayerSettings settings = player_settings_none();
    settings.engine = g_intern_string(searches ? "stockfish" : "random");
    settings.hash = searches ? HASH_MIB : 0;
    settings.depth = searches;
    PlayerSpec *rung = player_spec_new(&settings, error);
    if (!rung)
        return NULL;
    g_autofree char *own_name = rung->info.name;
    rung->info.name = g_strdup(name);
    if (searches) {
        loader->stockfish = rung;
        loader->stockfish_name = g_steal_pointer(&own_name);
    }
    return rung;
}

static gint64 whole_or_zero(const CsvRow *row, Column column) {
    return (gint64)fmax(csv_value(row, column), 0);
}

static bool add_rung(const CsvRow *row, void *data, GError **error) {
    Loader *loader = data;
    Limit limit = {.nodes = whole_or_zero(row, NODES), .depth = (int)whole_or_zero(row, DEPTH)};
    PlayerSpec *rung = rung_new(loader, csv_cell(row, NAME), &limit, error);
    if (!rung)
        return false;
    PlayerSettings *settings = &rung->info.settings;
    rung->limit = limit;
    settings->nodes = limit.nodes;
    settings->depth = limit.depth;
    settings->elo = csv_value(row, ELO);
    settings->random_moves = csv_value(row, RANDOM_MOVES);
    settings->random_resign = csv_value(row, RANDOM_RESIGN);
    g_ptr_array_add(loader->players, rung);
    return true;
}

// Says whether the match then has exactly those rules.
static bool adopt_rated_rules(MatchSettings *settings) {
    Rules *rules = &settings->rules;
    if (!settings->random_plies && !settings->openings.path)
        settings->random_plies = RANDOM_PLIES;
    if (!rules->max_moves)
        rules->max_moves = rated_rules.max_moves;
    if (!rules->win.moves)
        rules->win = rated_rules.win;
    if (!rules->draw.moves)
        rules->draw = rated_rules.draw;
    return !settings->openings.path && settings->random_plies == RANDOM_PLIES &&
           rules->max_moves == rated_rules.max_moves &&
           memcmp(&rules->win, &rated_rules.win, sizeof(Adjudication)) == 0 &&
           memcmp(&rules->draw, &rated_rules.draw, sizeof(Adjudication)) == 0;
}

bool ladder_set_up(MatchSettings *settings, GError **error) {
    g_auto(GStrv) command = command_words("stockfish", NULL);
    if (!command)
        return refuse(error, ERROR_INPUT,
                      "--ladder needs a program called stockfish in PATH. "
                      "Install it, if you can as " RATED_ENGINE);
    Loader loader = {settings->players};
    g_autoptr(TextFile) file = text_file_of_resource(RUNGS, "--ladder");
    if (!csv_file_read_text(file, &layout, add_rung, &loader, error))
        return false;
    g_autofree char *engine = loader.stockfish_name;
    g_autoptr(GStrvBuilder) notes = g_strv_builder_new();
    if (!g_str_equal(engine, RATED_ENGINE))
        text_list_add(notes,
                      "The rungs were rated with " RATED_ENGINE " and are played by %s, so the "
                      "rating may be off by more than its interval.",
                      engine);
    if (!adopt_rated_rules(settings))
        text_list_add(notes, "The rungs were rated with other openings or rules than these, so the "
                             "rating may be off by more than its interval.");
    settings->notes = g_strv_builder_end(notes);
    for (char **note = settings->notes; *note; note++)
        g_message("%s", *note);
    return true;
}

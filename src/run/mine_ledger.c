#include "run/mine_ledger.h"

enum { MIN_ROUND_GAMES = 8, MAX_ROUND_GAMES = 2000, SCARCE_GAMES = 25 };

void find_free(Find *find) {
    if (find)
        g_clear_pointer(&find->analysis, answer_free);
    g_free(find);
}

Ledger *ledger_new(void) {
    Ledger *ledger = g_new0(Ledger, 1);
    ledger->seen = g_hash_table_new_full(position_hash, position_equal, g_free, NULL);
    for (int theme = 1; theme <= STS_THEME_COUNT; theme++)
        ledger->shelves[theme].kept = g_ptr_array_new_with_free_func((GDestroyNotify)find_free);
    return ledger;
}

void ledger_free(Ledger *ledger) {
    for (int theme = 1; theme <= STS_THEME_COUNT; theme++) {
        g_ptr_array_unref(ledger->shelves[theme].kept);
        g_queue_clear_full(&ledger->shelves[theme].waiting, (GDestroyNotify)find_free);
    }
    g_hash_table_unref(ledger->seen);
    g_free(ledger);
}

static guint vacancies(const Shelf *shelf) {
    return shelf->quota - shelf->kept->len;
}

// The candidates still to find, with a reserve for those that the deep search will drop.
static int shortfall(const Shelf *shelf) {
    guint needed = vacancies(shelf);
    return (int)(needed + (needed + 7) / 8) - (int)shelf->waiting.length;
}

// The games that would make up the shortfall at the rate so far.
static double games_needed(const Shelf *shelf) {
    return shortfall(shelf) * (shelf->screened + 1.0) / (shelf->found + 1.0);
}

bool ledger_bar(Ledger *ledger, const Position *position) {
    return g_hash_table_add(ledger->seen, g_memdup2(position, sizeof *position));
}

void ledger_offer(Ledger *ledger, const Position *position, Move move, ThemeSet themes) {
    int neediest = 0;
    for (int theme = 1; theme <= STS_THEME_COUNT; theme++)
        if ((themes & theme_bit(theme)) &&
            (!neediest ||
             games_needed(&ledger->shelves[theme]) > games_needed(&ledger->shelves[neediest])))
            neediest = theme;
    if (!neediest || !ledger_bar(ledger, position))
        return;
    Find find = {.position = *position, .move = move, .theme = neediest};
    g_queue_push_tail(&ledger->shelves[neediest].waiting, g_memdup2(&find, sizeof find));
    ledger->shelves[neediest].found++;
}

void ledger_keep(Ledger *ledger, Find *find) {
    g_ptr_array_add(ledger->shelves[find->theme].kept, find);
}

Demand ledger_take_demand(Ledger *ledger, bool games_are_few) {
    Demand demand = {0};
    for (int theme = 1; theme <= STS_THEME_COUNT; theme++) {
        Shelf *shelf = &ledger->shelves[theme];
        if (shelf->waiting.length >= vacancies(shelf))
            continue;
        // A rate from few games is unsure, so a round at most triples them.
        double most = MIN(MAX(2 * shelf->screened, shelf->quota), MAX_ROUND_GAMES);
        guint games = (guint)MAX(MIN(games_needed(shelf), most), MIN_ROUND_GAMES);
        demand.by_theme[theme] = games;
        demand.games = MAX(demand.games, games);
    }
    for (int theme = 1; theme <= STS_THEME_COUNT; theme++) {
        Shelf *shelf = &ledger->shelves[theme];
        if (games_are_few && shortfall(shelf) > 0)
            demand.by_theme[theme] = demand.games;
        if (shelf->screened > SCARCE_GAMES * (shelf->found + 1))
            demand.scarce |= theme_bit(theme);
        shelf->screened += demand.by_theme[theme];
    }
    return demand;
}

GPtrArray *ledger_take_batch(Ledger *ledger) {
    GPtrArray *batch = g_ptr_array_new_with_free_func((GDestroyNotify)find_free);
    // The themes take turns, so that part of a batch is a fair sample of it.
    for (guint turn = 0, before = G_MAXUINT; batch->len != before; turn++) {
        before = batch->len;
        for (int theme = 1; theme <= STS_THEME_COUNT; theme++) {
            Shelf *shelf = &ledger->shelves[theme];
            if (turn < vacancies(shelf) && shelf->waiting.length > 0)
                g_ptr_array_add(batch, g_queue_pop_head(&shelf->waiting));
        }
    }
    return batch;
}

guint ledger_kept(const Ledger *ledger) {
    guint kept = 0;
    for (int theme = 1; theme <= STS_THEME_COUNT; theme++)
        kept += ledger->shelves[theme].kept->len;
    return kept;
}

guint ledger_quota(const Ledger *ledger) {
    guint quota = 0;
    for (int theme = 1; theme <= STS_THEME_COUNT; theme++)
        quota += ledger->shelves[theme].quota;
    return quota;
}

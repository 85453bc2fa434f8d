#include "rating/run/repeat.h"

enum { FEWEST = 4, ONE_IN = 20 };

bool repeat_is_expected(const PlayerInfo *player) {
    const PlayerSettings *settings = &player->settings;
    // Where such a stop finds the search is a matter of timing.
    return player_is_engine(player) && (settings->nodes || settings->depth) &&
           !settings->movetime && !settings->stop_when_solved;
}

// Backwards, so that each follows another position than it did at first.
GArray *repeat_choose(guint last) {
    guint count = MIN(last, CLAMP((last + 1) / ONE_IN, FEWEST, MAX_ASKED_AGAIN));
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = count; i-- > 0;)
        g_array_append_vals(numbers, &(guint){i * (last / count)}, 1);
    return numbers;
}

static const Answer *first_answer(const SecondAnswer *second, const GPtrArray *results) {
    for (guint i = 0; i < results->len; i++) {
        const Position *position = &result_at(results, i)->item.position;
        if (position_equal(position, &second->position) &&
            position->halfmove_clock == second->position.halfmove_clock)
            return result_at(results, i)->answer;
    }
    return NULL;
}

// A shard may lack the first answer. One without a move has been counted as a fault already.
static void judge(const SecondAnswer *second, const GPtrArray *results, Repeats *repeats) {
    const Answer *first = first_answer(second, results);
    if (first ? !first->move : second->move)
        return;
    repeats->asked++;
    repeats->faults += !second->move;
    repeats->differing += !first || first->move != second->move ||
                          (first->has_score ? first->score : 0) != second->score;
}

Repeats repeats_of(const GPtrArray *results) {
    Repeats repeats = {0};
    for (guint i = 0; i < results->len; i++) {
        const GArray *again = result_at(results, i)->again;
        for (guint j = 0; again && j < again->len; j++)
            judge(&g_array_index(again, SecondAnswer, j), results, &repeats);
    }
    return repeats;
}

Repeats repeats_of_both(Repeats first, Repeats second) {
    Repeats both = {first.asked + second.asked, first.differing + second.differing};
    return both.differing || (first.asked && second.asked) ? both : (Repeats){0};
}

char *repeats_warning(const Repeats *repeats, const PlayerInfo *player) {
    if (repeats->differing == 0)
        return NULL;
    if (repeats->faults)
        return g_strdup_printf(
            "%s does not repeat itself: it gave no legal move in a position that "
            "was asked again. --log-file shows what went wrong.",
            player->name);
    const char *cause =
        player->settings.threads > 1 ? "Several threads do that; use -t 1"
        : player->settings.restart
            ? "Its search depends on chance or on the clock"
            : "--restart keeps it from carrying state from one position to the next";
    return g_strdup_printf("%s does not repeat itself: it gave another move or score in %u of %u "
                           "positions that were asked again. %s.",
                           player->name, repeats->differing, repeats->asked, cause);
}

#include "cli/uci_search.h"

#include "base/text.h"
#include "chess/notation.h"
#include "chess/played.h"
#include "os/signals.h"

#include <stdio.h>

struct UciSearch {
    Player *player;
    UciOrder order;
    Game *game;
    GCancellable *stop, *released;
    gulong signal_link;
    GThread *thread;
    GError *failure;
};

void uci_say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = text_line(text);
    printf("%s\n", line);
    fflush(stdout);
}

static bool is_allowed(const MoveList *allowed, Move move) {
    for (int i = 0; i < allowed->count; i++)
        if (allowed->moves[i] == move)
            return true;
    return allowed->count == 0;
}

static void say_info(const Answer *answer) {
    g_autoptr(GString) info = g_string_new("info");
    if (answer->depth)
        g_string_append_printf(info, " depth %d", answer->depth);
    if (answer->has_score && score_is_mate(answer->score))
        g_string_append_printf(info, " score mate %d", score_mate_moves(answer->score));
    else if (answer->has_score)
        g_string_append_printf(info, " score cp %d", answer->score);
    if (answer->nodes)
        g_string_append_printf(info, " nodes %" G_GINT64_FORMAT, answer->nodes);
    uci_say("%s time %" G_GINT64_FORMAT " pv %s", info->str, answer->time_us / 1000,
            move_coordinates(answer->move).text);
}

// UCI has no way to resign, and a GUI that gets no move waits for ever.
static Move fall_back(const UciOrder *order, const Answer *answer) {
    g_autofree char *failure = answer && !answer->move ? played_describe_failure(answer) : NULL;
    const char *cause = answer ? "chose none of the searchmoves" : "was stopped before it answered";
    uci_say("info string fallback to a random move: the player %s", failure ? failure : cause);
    guint64 seed = order->request.seed;
    return order->allowed.count ? order->allowed.moves[seed % (guint)order->allowed.count]
                                : moves_pick(game_position(order->request.game), seed);
}

static Move choose(UciSearch *search) {
    const UciOrder *order = &search->order;
    if (!search->game || !moves_exist(game_position(search->game))) {
        uci_say("info string there is no %s", search->game ? "legal move" : "valid position");
        return MOVE_NONE;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(Answer) answer = player_play(search->player, &order->request, &error);
    if (answer && answer->outcome == OUTCOME_CRASH) {
        g_autofree char *failure = played_describe_failure(answer);
        error_set(&error, ERROR_FATAL, "the player %s", failure);
    }
    if (error && !error_is(error, ERROR_INTERRUPTED)) {
        uci_say("info string error: %s", error->message);
        search->failure = g_steal_pointer(&error);
        return MOVE_NONE;
    }
    if (!answer || !answer->move || !is_allowed(&order->allowed, answer->move))
        return fall_back(order, answer);
    say_info(answer);
    return answer->move;
}

static void *think(void *data) {
    UciSearch *search = data;
    Move move = choose(search);
    if (search->failure) {
        g_cancellable_cancel(cancel_on_signal()); // which ends the wait for a command
        return NULL;
    }
    cancel_sleep_until(search->released, G_MAXINT64, NULL);
    uci_say("bestmove %s", move ? move_coordinates(move).text : "0000");
    return NULL;
}

static void stop_on_signal(G_GNUC_UNUSED GCancellable *signalled, gpointer search) {
    uci_search_stop(search);
}

UciSearch *uci_search_start(Player *player, const UciOrder *order) {
    UciSearch *search = g_new(UciSearch, 1);
    const Game *game = order->request.game;
    *search = (UciSearch){player, *order, game ? game_copy(game) : NULL, g_cancellable_new(),
                          g_cancellable_new()};
    search->order.request.game = search->game;
    search->order.request.cancel = search->stop;
    search->order.request.move_on_cancel = true;
    if (!order->held)
        uci_search_release(search);
    search->signal_link =
        g_cancellable_connect(cancel_on_signal(), G_CALLBACK(stop_on_signal), search, NULL);
    search->thread = g_thread_new("search", think, search);
    return search;
}

void uci_search_release(UciSearch *search) {
    if (search)
        g_cancellable_cancel(search->released);
}

void uci_search_stop(UciSearch *search) {
    if (search)
        g_cancellable_cancel(search->stop);
    uci_search_release(search);
}

bool uci_search_finish(UciSearch *search, GError **error) {
    if (!search)
        return true;
    if (!g_cancellable_is_cancelled(search->released))
        uci_search_stop(search);
    g_thread_join(search->thread);
    g_cancellable_disconnect(cancel_on_signal(), search->signal_link);
    g_object_unref(search->stop);
    g_object_unref(search->released);
    game_free(search->game);
    GError *failure = search->failure;
    g_free(search);
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

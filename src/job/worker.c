#include "job/worker.h"

#include "os/machine.h"

// Few enough for the rate limit of a new account.
enum { LLM_WORKERS = 4, ENGINE_OVERHEAD_MIB = 150 };

struct Worker {
    GPtrArray *specs;
    Player **players;
    GCancellable *cancel;
    Meter *meter;
    gint64 tokens;
};

Worker *worker_new(GPtrArray *players, GCancellable *cancel, Meter *meter) {
    Worker *worker = g_new(Worker, 1);
    *worker = (Worker){players, g_new0(Player *, players->len), cancel, meter};
    return worker;
}

void worker_free(Worker *worker) {
    for (guint i = 0; i < worker->specs->len; i++)
        worker_dismiss(worker, i);
    g_free(worker->players);
    g_free(worker);
}

Answer *worker_play(Worker *worker, guint index, Request *request, GError **error) {
    if (!cancel_check(worker->cancel, error))
        return NULL;
    if (!worker->players[index])
        worker->players[index] = player_new(worker->specs->pdata[index]);
    request->cancel = worker->cancel;
    request->meter = worker->meter;
    Answer *answer = player_play(worker->players[index], request, error);
    if (answer)
        worker->tokens +=
            player_spending(&player_spec_at(worker->specs, index)->info, &answer->effort).tokens;
    return answer;
}

void worker_expect_game(Worker *worker, guint index) {
    player_expect_game(worker->players[index]);
}

void worker_dismiss(Worker *worker, guint index) {
    g_clear_pointer(&worker->players[index], player_free);
}

gint64 worker_take_tokens(Worker *worker) {
    gint64 tokens = worker->tokens;
    worker->tokens = 0;
    return tokens;
}

guint workers_for_machine(const GPtrArray *players) {
    gint64 threads = 0, memory_mib = 0;
    bool has_llm = false;
    for (guint i = 0; i < players->len; i++) {
        const PlayerInfo *player = &player_spec_at(players, i)->info;
        has_llm |= player_calls_model(player);
        if (!player_is_engine(player))
            continue;
        threads = MAX(threads, player->settings.threads); // one thinks at a time
        memory_mib += player->settings.hash + ENGINE_OVERHEAD_MIB;
    }
    if (threads == 0)
        return has_llm ? LLM_WORKERS : 1;
    gint64 by_cores = machine_cores() / threads, by_memory = machine_free_mib() / memory_mib;
    return (guint)MAX(1, MIN(by_cores, by_memory));
}

// One thread's own instances of a job's players, each started when it is first asked.
#pragma once

#include "player/player.h"

typedef struct Worker Worker;

// `players` holds PlayerSpec. It and `meter` must outlive the worker.
Worker *worker_new(GPtrArray *players, GCancellable *cancel, Meter *meter);
void worker_free(Worker *worker);

// player_play for the job's player `index`; fills in the request's `cancel` and `meter`.
Answer *worker_play(Worker *worker, guint index, Request *request, GError **error);
// player_expect_game, if that instance has been started.
void worker_expect_game(Worker *worker, guint index);
// Ends that instance, to free its memory; a later request starts another.
void worker_dismiss(Worker *worker, guint index);
// What the answers since the last call took.
gint64 worker_take_tokens(Worker *worker);

// How many workers, each with all the players, the machine can run at full speed.
guint workers_for_machine(const GPtrArray *players);

// Makes positions with value tables for training, in rounds: games, a sample of their positions,
// and an analysis of every move. None of the games passes through a position of a built-in suite.
#pragma once

#include "author/analyze/sample_games.h"
#include "job/job.h"

typedef struct {
    GPtrArray *players;       // the analyst's PlayerSpec alone
    const char *const *games; // NULL-terminated; NULL for games that the analyst plays
    guint count;
    guint64 seed;
    JobOptions job; // `path` is the work folder
} GenerateSettings;

typedef struct {
    const GenerateSettings *settings;
    Exclusions exclusions;
    guint rounds, made;
    JobResult *stopped; // the job that halted, or NULL
} Generator;

Generator *generator_new(const GenerateSettings *settings, GError **error);
void generator_free(Generator *generator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Generator, generator_free)

// The next round's positions. NULL without an error after the last.
Suite *generator_next(Generator *generator, GError **error);

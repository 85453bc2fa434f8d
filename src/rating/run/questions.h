// What the tasks of a rating ask. They go through the players, then the epochs, then the positions,
// so that the answers to one position stay together.
#pragma once

#include "player/player.h"
#include "rating/run/run.h"

typedef struct {
    const RatingPlan *plan;
    const GPtrArray *players; // PlayerSpec
    GHashTable *unclear_ids;  // those that would not tell a position from the others
    GHashTable *salts; // by number: for the hash of a position whose name and board are not unique
} Questions;

// The arguments are borrowed. Fails if a model is to be shown moves that the suite lacks.
Questions *questions_new(const RatingPlan *plan, const GPtrArray *players, GError **error);
void questions_free(Questions *questions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Questions, questions_free)

// The number of tasks; G_MAXUINT when there are more.
guint questions_count(const Questions *questions);

// One task, as far as it has been played.
typedef struct {
    const Questions *questions;
    const SuiteItem *item;
    guint place, player, epoch; // from 0
    Game *game;                 // a model's has the position's history, whatever its prompt shows
    Request request;            // for the game's position
    char *id; // a model's request's, as in WAC.001@5d0c1e7a93b2: the hash ties it to the board
} Question;

Question *question_new(const Questions *questions, guint task);
void question_free(Question *question);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Question, question_free)

// The request's id without its hash, newly allocated. NULL when the suite gives the position no id,
// or one that another request could have.
char *question_plain_id(const Question *question);
// Plays a puzzle's listed move and its reply, and asks for the next move. False when it has none.
bool question_advance(Question *question);

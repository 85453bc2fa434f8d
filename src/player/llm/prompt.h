// Prompt templates: the built-in ones, the user's replacements, and their placeholders.
#pragma once

#include "base/error.h"
#include "base/fields.h"
#include "chess/game.h"
#include "player/settings.h"

typedef enum {
    PROMPT_POSITION, // a position on its own
    PROMPT_GAME,     // a position in a game
    PROMPT_FIRST,    // a game's first move from the usual start
    PROMPT_RETRY,    // after a reply without a legal move
    PROMPT_CONTINUE, // the rest are agent mode's
    PROMPT_SUMMARISE,
    PROMPT_RESUME,
    PROMPT_FORCE,
    PROMPT_COUNT,
} PromptKind;

typedef enum { STYLE_CHAT, STYLE_COMPLETION, STYLE_AGENT } PromptStyle;

typedef struct {
    char *templates[PROMPT_COUNT]; // NULL for a kind that the style has no use for
    const char *restatement;       // a template that shows the position as the opening one does
    char *system;                  // plain text, or NULL
    bool hides_moves;              // {pgn} starts at the position itself
    bool has_image;                // some template shows the picture
} Prompts;

// What placeholders stand for. Borrowed.
typedef struct {
    const Game *game;
    const char *problem; // what was wrong with the last reply, or NULL
    const char *summary; // or NULL
    gint64 budget, used; // `used` leaves out the requests that failed
} PromptFacts;

bool prompts_load(Prompts *prompts, PromptStyle style, const LlmSettings *settings, GError **error);
void prompts_clear(Prompts *prompts);
// Appends their texts to the array, for a hash. Run files hold that, so this never changes.
void prompts_list(const Prompts *prompts, json_t *array);

// What --position-as comes to in a position that has a history. NULL for a template of the user's.
const char *prompt_position_as(const LlmSettings *settings);

// Newly allocated, and without blanks at its end.
// With `stands_alone`, the position is added to a prompt that does not show it.
char *prompt_fill(const Prompts *prompts, PromptKind kind, const PromptFacts *facts,
                  bool stands_alone);
PromptKind prompt_opening_kind(const Game *game, bool in_game);

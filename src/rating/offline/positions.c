#include "rating/offline/positions.h"

#include "player/llm/prompt.h"
#include "rating/run/questions.h"

static void listed_clear(gpointer data) {
    PromptedPosition *listed = data;
    g_free(listed->id);
    g_strfreev(listed->prompts);
}

static PromptedPosition listed_of(const Questions *questions, guint task, const Prompts *prompts) {
    g_autoptr(Question) question = question_new(questions, task);
    char *id = question_plain_id(question);
    PromptedPosition listed = {questions->plan->suite, question->item,
                               id ? id : g_strdup(question->id)};
    GPtrArray *texts = g_ptr_array_new();
    do
        g_ptr_array_add(texts, prompt_fill(prompts, prompt_opening_kind(question->game, false),
                                           &(PromptFacts){question->game}, false));
    while (question_advance(question));
    g_ptr_array_add(texts, NULL);
    listed.prompts = (char **)g_ptr_array_free(texts, FALSE);
    return listed;
}

static GArray *list_all(Suite *suite, const LlmSettings *settings, const Prompts *prompts,
                        GError **error) {
    RatingPlan plan = {.suite = suite, .epochs = 1};
    PlayerSpec model = {.info = {.kind = PLAYER_LLM, .settings = {"llm:", .llm = *settings}}};
    g_autoptr(GPtrArray) players = g_ptr_array_new();
    g_ptr_array_add(players, &model);
    g_autoptr(Questions) questions = questions_new(&plan, players, error);
    if (!questions)
        return NULL;
    GArray *listing = g_array_new(FALSE, FALSE, sizeof(PromptedPosition));
    g_array_set_clear_func(listing, listed_clear);
    for (guint task = 0; task < questions_count(questions); task++) {
        PromptedPosition listed = listed_of(questions, task, prompts);
        g_array_append_val(listing, listed);
    }
    return listing;
}

GArray *prompted_positions_new(Suite *suite, const LlmSettings *settings, GError **error) {
    Prompts prompts = {0};
    bool is_usable =
        prompts_load(&prompts, STYLE_CHAT, settings, error) &&
        (!prompts.has_image ||
         refuse(error, ERROR_INPUT,
                "these prompts are text; for {board_image}, use `rate --export-prompts`"));
    GArray *listing = is_usable ? list_all(suite, settings, &prompts, error) : NULL;
    prompts_clear(&prompts);
    return listing;
}

#include "run/crew.h"

struct Crew {
    GPtrArray *specs;
    Player **players;
    GCancellable *cancel;
    gint64 tokens;
};

Crew *crew_new(GPtrArray *specs, GCancellable *cancel) {
    Crew *crew = g_new(Crew, 1);
    *crew = (Crew){specs, g_new0(Player *, specs->len), cancel, 0};
    return crew;
}

void crew_free(Crew *crew) {
    for (guint i = 0; i < crew->specs->len; i++)
        crew_dismiss(crew, i);
    g_free(crew->players);
    g_free(crew);
}

Answer *crew_play(Crew *crew, guint index, Request *request, GError **error) {
    if (!cancel_check(crew->cancel, error))
        return NULL;
    if (!crew->players[index])
        crew->players[index] = player_new(crew->specs->pdata[index]);
    request->cancel = crew->cancel;
    Answer *answer = player_play(crew->players[index], request, error);
    if (answer)
        crew->tokens += answer->effort.input_tokens + answer->effort.output_tokens;
    return answer;
}

void crew_dismiss(Crew *crew, guint index) {
    g_clear_pointer(&crew->players[index], player_free);
}

gint64 crew_take_tokens(Crew *crew) {
    gint64 tokens = crew->tokens;
    crew->tokens = 0;
    return tokens;
}

#include "render/common/landmarks.h"

void landmarks_print(FILE *stream, Landmarks near) {
    const Landmark *first = near.below ? near.below : near.above;
    if (!first)
        return;
    fprintf(stream, "Nearest landmarks: %s (%.0f Elo)", first->name, first->elo);
    if (near.below && near.above)
        fprintf(stream, " and %s (%.0f)", near.above->name, near.above->elo);
    fputc('\n', stream);
}

json_t *landmark_json(const Landmark *landmark) {
    return landmark ? json_pack("{ss,so,sf}", "name", landmark->name, "elo",
                                value_rounded(landmark->elo), "loss", landmark->loss)
                    : json_null();
}

json_t *landmarks_json(Landmarks near) {
    return near.below || near.above ? json_pack("{so,so}", "below", landmark_json(near.below),
                                                "above", landmark_json(near.above))
                                    : json_null();
}

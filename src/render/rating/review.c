#include "render/rating/review.h"

#include "base/text.h"
#include "chess/notation.h"
#include "rating/summary/blunders.h"
#include "rating/summary/conditions.h"
#include "render/rating/rating.h"
#include "suite/epd/writer.h"

void review_print_head(FILE *stream, const Review *review) {
    g_autofree char *name = text_line(review->analyst.name),
                    *conditions = conditions_text(&review->analyst, &(SuiteItem){0});
    fprintf(stream, "%s valued the moves of %u of %u games.\n%s\n", name, review->games->len,
            review->expected, conditions);
}

void review_print_player(FILE *stream, const Review *review, const Summary *summary) {
    enum { MINOR_PART = 10 }; // such as the opponents in one person's games
    const Score *score = &summary->score;
    guint most = g_array_index(review->players, ReviewedPlayer, 0).moves;
    if (MINOR_PART * summary->run->expected >= most) {
        fputc('\n', stream);
        rating_print_text(stream, summary);
        return;
    }
    g_autofree char *name = text_line(summary->run->player.name);
    fprintf(stream, "%s: loss %.1f%% in %u moves, with %.0f blunders\n", name,
            score->headline.value, score->positions, score->blunders.earned);
}

json_t *review_to_json(const Review *review, json_t *players) {
    g_autofree char *conditions = conditions_text(&review->analyst, &(SuiteItem){0});
    return json_pack("{s{so,so},si,sb,so}", "analyst", "name", value_text(review->analyst.name),
                     "conditions", value_text(conditions), "games", review->games->len, "complete",
                     review->games->len >= review->expected, "players", players);
}

// Its table lacks most moves, so it is written as a move to find and one to avoid.
static void write_blunder(FILE *stream, const Result *blunder, const char *player) {
    SuiteItem item = blunder->item;
    item.table = (PointTable){&(Entry){point_table_best(&item.table), 1}, 1};
    item.max_points = 1;
    item.has_values = false;
    g_autofree char *remark =
        g_strdup_printf("%s loses %.1f%%: %s", player, result_loss_percent(blunder),
                        blunder_title(blunder_kind(blunder)));
    g_autofree char *quoted = text_quoted(remark);
    g_autofree char *others = g_strdup_printf(
        "am %s; c1 %s;", move_san(&item.position, blunder->answer->move).text, quoted);
    item.other_operations = others;
    epd_write_listed(stream, &item, "blunders");
}

bool review_write_blunders(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const Review *review = data;
    for (guint player = 0; player < review->players->len; player++) {
        g_autoptr(RatingRun) run = review_run_of(review, player);
        for (guint i = 0; i < run->results->len; i++) {
            const Result *result = result_at(run->results, i);
            if (result_is_blunder(result) && result->answer->move)
                write_blunder(stream, result, run->player.name);
        }
    }
    return true;
}

#include "rating/concepts/probes.h"

#include "base/csv/file.h"
#include "chess/concepts.h"
#include "chess/fen.h"

#include <math.h>

// Some engines report a few plies more than they were asked for.
enum { MOST_DEPTH = 4 };
// An engine that needs longer for each search does not keep to one ply.
enum { GRACE_US = 5 * G_USEC_PER_SEC, EACH_US = 50 * 1000 };
// An engine that always reports one node, as Lc0 does, scores a probe without making its capture.
enum { UNSEARCHED_IN_A_ROW = 20 };
enum { CONCEPT, SIDE, ANALYST, FIRST_BOARD };

static guint scores_up_to(const GArray *probes) {
    const Probe *last = probes->len ? &g_array_index(probes, Probe, probes->len - 1) : NULL;
    return last ? last->first_score + last->count + 1 : 0;
}

static bool add_probe(const CsvRow *row, void *probes, G_GNUC_UNUSED GError **error) {
    Probe probe = {concept_from_id(csv_cell(row, CONCEPT)), .analyst = (int)csv_value(row, ANALYST),
                   .first_score = scores_up_to(probes)};
    while (probe.count < PROBE_BOARDS && *csv_cell(row, FIRST_BOARD + probe.count)) {
        fen_parse(csv_cell(row, FIRST_BOARD + probe.count), &probe.boards[probe.count], NULL);
        probe.count++;
    }
    probe.boards[probe.count] = position_flipped(probe.boards);
    probe.sign =
        (probe.boards->turn == WHITE) == g_str_equal(csv_cell(row, SIDE), "white") ? 1 : -1;
    g_array_append_val((GArray *)probes, probe);
    return true;
}

static void *load(G_GNUC_UNUSED void *data) {
    static const char *const titles[] = {"concept", "side",  "analyst", "first",
                                         "second",  "third", "fourth",  NULL};
    GArray *probes = g_array_new(FALSE, FALSE, sizeof(Probe));
    csv_resource_read("epd/probes.csv", &(CsvLayout){titles, 1 << CONCEPT}, add_probe, probes);
    return probes;
}

const GArray *probes_built_in(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, load, NULL);
}

guint probes_score_count(void) {
    return scores_up_to(probes_built_in());
}

// No board is near another's search, so the engine need not clear its hash between them.
GArray *probes_ask(Worker *worker, guint player) {
    g_autoptr(GArray) scores = g_array_new(FALSE, FALSE, sizeof(int));
    gint64 spent_us = 0;
    bool has_searched = false;
    for (guint i = 0; i < probes_built_in()->len; i++) {
        for (guint board = 0; board <= probe_at(i)->count; board++) {
            g_autoptr(Game) game = game_new(&probe_at(i)->boards[board]);
            Request request = {
                .game = game, .limit.depth = 1, .new_game = scores->len == 0, .is_probe = true};
            g_autoptr(Answer) answer = worker_play(worker, player, &request, NULL);
            if (!answer || !answer->move || answer->depth > MOST_DEPTH ||
                (spent_us += answer->time_us) > GRACE_US + (gint64)EACH_US * scores->len)
                return NULL;
            has_searched |= answer->nodes != 1;
            if (!has_searched && scores->len == UNSEARCHED_IN_A_ROW)
                return NULL;
            bool is_evaluation = answer->has_score && !score_is_mate(answer->score);
            g_array_append_vals(scores, &(int){is_evaluation ? answer->score : PROBE_NO_SCORE}, 1);
        }
    }
    return g_steal_pointer(&scores);
}

double probe_score(const Probe *probe, guint board, const GArray *scores) {
    int score = g_array_index(scores, int, probe->first_score + board);
    return score == PROBE_NO_SCORE ? NAN : (double)score;
}

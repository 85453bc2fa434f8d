#include "rating/summary/landmarks.h"

#include "base/csv/file.h"

enum { NAME, ELO, LOSS };

static bool add_landmark(const CsvRow *row, void *list, G_GNUC_UNUSED GError **error) {
    Landmark landmark = {g_intern_string(csv_cell(row, NAME)), csv_value(row, ELO),
                         csv_value(row, LOSS)};
    g_array_append_val(list, landmark);
    return true;
}

static void *read_landmarks(G_GNUC_UNUSED void *unused) {
    GArray *list = g_array_new(TRUE, FALSE, sizeof(Landmark));
    CsvLayout layout = {(const char *[]){"name", "elo", "loss_percent", NULL},
                        1 << NAME | 1 << ELO};
    csv_resource_read("epd/calibration/landmarks.csv", &layout, add_landmark, list);
    return g_array_free(list, FALSE);
}

const Landmark *landmark_list(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, read_landmarks, NULL);
}

Landmarks landmarks_around(Interval rating) {
    Landmarks near = {0};
    for (const Landmark *landmark = landmark_list();
         isfinite(rating.value) && landmark->name && !near.above; landmark++)
        *(landmark->elo <= rating.value ? &near.below : &near.above) = landmark;
    return near;
}

bool landmarks_lie_above(const Calibration *calibration, const Estimate *estimate) {
    Interval elo = estimate->elo;
    return calibration && calibration->scale == ELO_LADDER &&
           (estimate->extrapolated ? elo.value : elo.high) < landmark_list()->elo;
}

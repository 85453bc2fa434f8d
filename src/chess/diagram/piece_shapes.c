#include "chess/diagram/piece_shapes.h"

#include <glib.h>
#include <math.h>

enum { MAX_CORNERS = 22, MAX_PARTS = 9 };

// The points within `radius` of a polygon, which may be a mere line or point. Later parts cover
// earlier ones.
typedef struct {
    double radius;
    guint8 corners[2 * MAX_CORNERS + 1]; // x, y, x, y, …; ended by 0
} Part;

// clang-format off
#define FOOT {3, {28,85, 28,81, 32,78, 68,78, 72,81, 72,85}}
static const Part shapes[KING + 1][MAX_PARTS] = {
    [PAWN] = {{0, {43,51, 41,64, 33,76, 67,76, 59,64, 57,51}}, {12, {50,33}}, {4, {40,48, 60,48}},
              {3, {31,85, 31,81, 35,78, 65,78, 69,81, 69,85}}},
    [KNIGHT] = {{0, {33,76, 36,65, 44,56, 48,47, 42,50, 34,52, 28,58, 22,58, 17,54, 17,48, 30,29,
                     38,23, 39,13, 49,21, 60,25, 68,34, 72,47, 72,62, 70,76}}, {1, {38,34}}, FOOT},
    [BISHOP] = {{0, {42,63, 40,70, 35,76, 65,76, 60,70, 58,63}}, {5, {50,16}},
                {0, {50,21, 40,30, 34,39, 33,48, 39,59, 61,59, 67,48, 66,39, 60,30}},
                {0, {56,35, 49,46}}, {3.5, {38,62, 62,62}}, FOOT},
    [ROOK] = {{0, {36,41, 33,76, 67,76, 64,41}},
              {0, {27,17, 38,17, 38,26, 45,26, 45,17, 55,17, 55,26, 62,26, 62,17, 73,17, 73,35,
                   65,42, 35,42, 27,35}}, FOOT},
    [QUEEN] = {{0, {31,68, 17,33, 35,51, 33,24, 44,48, 50,19, 56,48, 67,24, 65,51, 83,33, 69,68}},
               {5, {16,31}}, {5, {32,21}}, {5, {50,16}}, {5, {68,21}}, {5, {84,31}},
               {0, {31,67, 69,67, 67,76, 33,76}}, FOOT},
    [KING] = {{0, {46,8, 54,8, 54,15, 62,15, 62,23, 54,23, 54,42, 46,42, 46,23, 38,23, 38,15, 46,15}},
              {0, {32,68, 23,58, 20,48, 24,38, 34,34, 43,36, 50,42, 57,36, 66,34, 76,38, 80,48,
                   77,58, 68,68}}, {0, {50,44, 50,62}}, {0, {31,67, 69,67, 67,76, 33,76}}, FOOT},
};
// clang-format on

static double distance_to_side(const guint8 *from, const guint8 *to, double x, double y) {
    double dx = to[0] - from[0], dy = to[1] - from[1];
    double along = ((x - from[0]) * dx + (y - from[1]) * dy) / fmax(1, dx * dx + dy * dy);
    along = CLAMP(along, 0, 1);
    return hypot(x - from[0] - along * dx, y - from[1] - along * dy);
}

// A point is inside when a ray from it crosses an odd number of sides.
static double distance_to_part(const Part *part, double x, double y) {
    double nearest = INFINITY;
    bool is_inside = false;
    for (const guint8 *from = part->corners; *from; from += 2) {
        const guint8 *to = from[2] ? from + 2 : part->corners;
        nearest = fmin(nearest, distance_to_side(from, to, x, y));
        if ((from[1] > y) != (to[1] > y))
            is_inside ^= x < from[0] + (y - from[1]) * (to[0] - from[0]) / (to[1] - from[1]);
    }
    return (is_inside ? -nearest : nearest) - part->radius;
}

ShapeDistance piece_shape_distance(Piece piece, double x, double y) {
    ShapeDistance distance = {INFINITY, INFINITY};
    for (const Part *part = shapes[piece]; *part->corners; part++) {
        double own = distance_to_part(part, x, y);
        distance.body = fmin(distance.body, own);
        distance.line = own < 0 ? -own : fmin(distance.line, own);
    }
    return distance;
}

#include "chess/diagram/image.h"

#include "base/png.h"

#include <math.h>

enum { SQUARE = 52, MARGIN = BOARD_IMAGE_PIXELS - 8 * SQUARE }; // the margin is left and below
enum { GLYPH_COLUMNS = 5, GLYPH_ROWS = 9, GLYPH_SCALE = 2 };

#define UNITS_PER_PIXEL (100.0 / SQUARE)
#define HALF_LINE 1.4

static const Pixel ink = {0, 0, 0}, paper = {255, 255, 255};
static const Pixel square_colors[] = {{181, 136, 99}, {240, 217, 181}}; // dark, light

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

typedef struct {
    double body; // to the edge of the nearest part; negative inside
    double line; // to the nearest edge or mark that is drawn
} ShapeDistance;

// From a point on a square of 100 by 100, where y runs downwards.
static ShapeDistance piece_shape_distance(Piece piece, double x, double y) {
    ShapeDistance distance = {INFINITY, INFINITY};
    for (const Part *part = shapes[piece]; *part->corners; part++) {
        double own = distance_to_part(part, x, y);
        distance.body = fmin(distance.body, own);
        distance.line = own < 0 ? -own : fmin(distance.line, own);
    }
    return distance;
}

// The colour of a pixel whose centre is `distance` outside an area of the colour `over`.
static Pixel blend(Pixel under, Pixel over, double distance) {
    double cover = CLAMP(0.5 - distance / UNITS_PER_PIXEL, 0, 1);
    return (Pixel){(guint8)lround(under.red + cover * (over.red - under.red)),
                   (guint8)lround(under.green + cover * (over.green - under.green)),
                   (guint8)lround(under.blue + cover * (over.blue - under.blue))};
}

// A black piece's inner lines are light, so that they show.
static Pixel shade(Pixel square, Color color, ShapeDistance distance) {
    Pixel filled = blend(square, color == WHITE ? paper : (Pixel){32, 32, 32}, distance.body);
    bool is_inner = distance.body < -distance.line || distance.body < -HALF_LINE;
    Pixel line = color == BLACK && is_inner ? (Pixel){160, 160, 160} : ink;
    return blend(filled, line, distance.line - HALF_LINE);
}

// By piece, for each pixel of its square.
static ShapeDistance distances[KING + 1][SQUARE * SQUARE];

static void *measure_shapes(G_GNUC_UNUSED void *unused) {
    for (Piece piece = PAWN; piece <= KING; piece++)
        for (int y = 0; y < SQUARE; y++)
            for (int x = 0; x < SQUARE; x++)
                distances[piece][y * SQUARE + x] = piece_shape_distance(
                    piece, (x + 0.5) * UNITS_PER_PIXEL, (y + 0.5) * UNITS_PER_PIXEL);
    return NULL;
}

static void draw_square(Pixel *image, const Position *position, int file, int rank) {
    static GOnce once = G_ONCE_INIT;
    g_once(&once, measure_shapes, NULL);
    int square = square_at(file, rank), left = MARGIN + file * SQUARE, top = (7 - rank) * SQUARE;
    Piece piece = position_piece_at(position, square);
    Pixel ground = square_colors[(file + rank) % 2];
    for (int at = 0; at < SQUARE * SQUARE; at++)
        image[(top + at / SQUARE) * BOARD_IMAGE_PIXELS + left + at % SQUARE] =
            piece ? shade(ground, position_color_at(position, square), distances[piece][at])
                  : ground;
}

// `rows` has a bit for each dot, the leftmost highest.
static void draw_glyph(Pixel *image, const guint8 *rows, int centre_x, int centre_y) {
    int width = GLYPH_COLUMNS * GLYPH_SCALE, height = GLYPH_ROWS * GLYPH_SCALE;
    int left = centre_x - width / 2, top = centre_y - height / 2;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (rows[y / GLYPH_SCALE] >> (GLYPH_COLUMNS - 1 - x / GLYPH_SCALE) & 1)
                image[(top + y) * BOARD_IMAGE_PIXELS + left + x] = ink;
}

static void draw_labels(Pixel *image) {
    static const guint8 letters[8][GLYPH_ROWS] = {
        {0, 0, 14, 1, 15, 17, 15},         {16, 16, 30, 17, 17, 17, 30}, {0, 0, 15, 16, 16, 16, 15},
        {1, 1, 15, 17, 17, 17, 15},        {0, 0, 14, 17, 31, 16, 15},   {7, 8, 30, 8, 8, 8, 8},
        {0, 0, 15, 17, 17, 17, 15, 1, 14}, {16, 16, 30, 17, 17, 17, 17}};
    static const guint8 digits[8][GLYPH_ROWS] = {
        {0, 4, 12, 4, 4, 4, 4, 14},    {0, 14, 17, 1, 2, 4, 8, 31},
        {0, 14, 17, 1, 6, 1, 17, 14},  {0, 2, 6, 10, 18, 31, 2, 2},
        {0, 31, 16, 30, 1, 1, 17, 14}, {0, 14, 16, 16, 30, 17, 17, 14},
        {0, 31, 1, 2, 4, 4, 8, 8},     {0, 14, 17, 17, 14, 17, 17, 14}};
    for (int i = 0; i < 8; i++) {
        draw_glyph(image, letters[i], MARGIN + i * SQUARE + SQUARE / 2, 8 * SQUARE + MARGIN / 2);
        draw_glyph(image, digits[i], MARGIN / 2, (7 - i) * SQUARE + SQUARE / 2);
    }
}

GBytes *board_image_png(const Position *position) {
    gsize count = (gsize)BOARD_IMAGE_PIXELS * BOARD_IMAGE_PIXELS;
    g_autofree Pixel *image = g_new(Pixel, count);
    for (gsize i = 0; i < count; i++)
        image[i] = paper;
    for (int square = 0; square < 64; square++)
        draw_square(image, position, square % 8, square / 8);
    draw_labels(image);
    return png_encode(image, BOARD_IMAGE_PIXELS, BOARD_IMAGE_PIXELS);
}

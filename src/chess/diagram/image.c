#include "chess/diagram/image.h"

#include "base/png.h"
#include "chess/diagram/piece_shapes.h"

#include <math.h>
#include <string.h>

enum { SQUARE = 52, MARGIN = BOARD_IMAGE_PIXELS - 8 * SQUARE }; // the margin is left and below
enum { GLYPH_COLUMNS = 5, GLYPH_ROWS = 9, GLYPH_SCALE = 2 };

#define UNITS_PER_PIXEL (100.0 / SQUARE)
#define HALF_LINE 1.4

static const Pixel ink = {0, 0, 0}, paper = {255, 255, 255};
static const Pixel square_colors[] = {{181, 136, 99}, {240, 217, 181}}; // dark, light

// A square with what stands on it.
typedef struct {
    Pixel rows[SQUARE][SQUARE];
} Tile;

// By piece, its colour, and whether the square is light.
typedef Tile TileSet[KING + 1][2][2];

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

static void *draw_tiles(G_GNUC_UNUSED void *unused) {
    static TileSet tiles;
    for (Piece piece = NO_PIECE; piece <= KING; piece++) {
        for (int at = 0; at < SQUARE * SQUARE; at++) {
            int x = at % SQUARE, y = at / SQUARE;
            ShapeDistance distance = piece_shape_distance(piece, (x + 0.5) * UNITS_PER_PIXEL,
                                                          (y + 0.5) * UNITS_PER_PIXEL);
            for (Color color = WHITE; color <= BLACK; color++)
                for (int is_light = 0; is_light < 2; is_light++)
                    tiles[piece][color][is_light].rows[y][x] =
                        shade(square_colors[is_light], color, distance);
        }
    }
    return &tiles;
}

static void draw_square(Pixel *image, const Position *position, int file, int rank) {
    static GOnce once = G_ONCE_INIT;
    TileSet *tiles = g_once(&once, draw_tiles, NULL);
    int square = 8 * rank + file, left = MARGIN + file * SQUARE, top = (7 - rank) * SQUARE;
    Piece piece = position_piece_at(position, square);
    Color color = piece ? position_color_at(position, square) : WHITE;
    const Tile *tile = &(*tiles)[piece][color][(file + rank) % 2];
    for (int y = 0; y < SQUARE; y++)
        memcpy(&image[(top + y) * BOARD_IMAGE_PIXELS + left], tile->rows[y], sizeof tile->rows[y]);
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

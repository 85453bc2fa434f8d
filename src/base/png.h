// Encodes a picture as PNG.
#pragma once

#include <glib.h>

typedef struct {
    guint8 red, green, blue;
} Pixel;

// `pixels` holds the rows from the top.
GBytes *png_encode(const Pixel *pixels, guint width, guint height);

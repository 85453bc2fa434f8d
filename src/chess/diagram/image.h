// A picture of a position, with White at the bottom and the files and ranks named.
#pragma once

#include "chess/position.h"

#include <glib.h>

// Its width and height.
enum { BOARD_IMAGE_PIXELS = 448 };

GBytes *board_image_png(const Position *position);
